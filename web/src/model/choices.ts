// Reading the server's list of what a player may do.
import type { LegalChoice, Range, You } from "../api/types";
import type { Action, Territory } from "./wire";

export const choicesOf = (you: You, type: Action["type"]): LegalChoice[] => you.choices.filter((choice) => choice.type === type);

/** Returns where an action that has no source may be taken. */
export const placesFor = (you: You, type: Action["type"]): Territory[] => choicesOf(you, type).flatMap(({ to = [] }) => to);

/** Returns the amounts allowed in one field of an action. An action without a source or a target needs no way. */
export function rangeFor(
  you: You,
  type: Action["type"],
  field: "armies" | "dice" | "stop_at",
  way?: { from: Territory; to: Territory },
): Range | undefined {
  const goes = (choice: LegalChoice) => !way || (choice.from === way.from && choice.to?.includes(way.to));
  return choicesOf(you, type).find((choice) => choice[field] && goes(choice))?.[field];
}

/** Returns every number in a range. */
export const within = ({ min, max }: Range): number[] => Array.from({ length: max - min + 1 }, (_, i) => min + i);

/** Returns the armies that trading a card would put on its territory. */
export const cardBonus = (you: You, card: number): number => you.card_bonuses.find((bonus) => bonus.card === card)?.armies ?? 0;
