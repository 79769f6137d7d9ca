import type { You } from "../../api/types";
import { rangeFor } from "../../model/choices";
import type { Action, Attack } from "../../model/wire";

export type Blitz = Attack & { stop_at: number };

export const isBlitz = (action: Action): action is Blitz => action.type === "attack" && action.stop_at !== undefined;

/** Whether the defender has asked to choose its dice, and has a choice. */
export const defenderChooses = (you: You, { from, to }: Attack): boolean =>
  you.targets.some((target) => target.from === from && target.to === to && target.chooses);

/** Returns a blitz's next roll while the defender chooses, and else all the rest of it; nothing once it has won or stopped. */
export function nextOfBlitz(you: You, blitz: Blitz): Attack | undefined {
  const [stops, dice] = [rangeFor(you, "attack", "stop_at", blitz), rangeFor(you, "attack", "dice", blitz)];
  if (!stops || !dice || blitz.stop_at > stops.max) return undefined;
  return defenderChooses(you, blitz) ? { type: "attack", from: blitz.from, to: blitz.to, dice: dice.max } : blitz;
}
