// The decisions that take one click.
import { placesFor, rangeFor, within } from "../../model/choices";
import { at } from "../../model/list";
import { placeName, seatName } from "../../model/table";
import { armies, count } from "../../model/words";
import { Button } from "../../ui/Button";
import type { Move, Turn } from "./move";

export function claiming({ you, play }: Turn): Move {
  const choices = placesFor(you, "claim");
  return {
    prompt: "Claim a free territory.",
    detail: `${count(choices.length, "is", "are")} left. Whole continents earn a bonus.`,
    scene: { choices },
    pick: (to) => to !== undefined && choices.includes(to) && play({ type: "claim", to }),
  };
}

export function settingUp({ you, play }: Turn): Move {
  const choices = placesFor(you, "place");
  return {
    prompt: "Add one army to a territory of yours.",
    detail: `You have ${armies(you.to_place)} left to set up.`,
    scene: { choices },
    pick: (to) => to !== undefined && choices.includes(to) && play({ type: "place", to, armies: 1 }),
  };
}

const DICE_NAMES = ["No dice", "One die", "Two dice", "Three dice"];

export function defending({ table, position, you, play }: Turn): Move | undefined {
  const allowed = rangeFor(you, "defend", "dice");
  if (!position.battle || !allowed) return undefined;
  const { from, to, dice } = position.battle;
  const attacker = at(position.owners, from);
  return {
    prompt: `Defend ${placeName(table, to)}: choose your dice.`,
    detail: `${seatName(table, attacker)} attacks your ${armies(at(position.armies, to))} from ${placeName(table, from)} with ${count(dice, "die", "dice")}.`,
    scene: { chosen: [from, to], spotlight: [from, to], follow: [to, from], arrows: [{ from, to, seat: attacker }] },
    controls: (
      <>
        <Button kind="quiet" onClick={() => play({ type: "defend_most", always: true })}>
          Always the most
        </Button>
        {within(allowed).map((n) => (
          <Button
            key={n}
            kind={n === allowed.max ? "primary" : undefined}
            hotkey={String(n)}
            onClick={() => play({ type: "defend", dice: n })}
          >
            {DICE_NAMES[n] ?? count(n, "die", "dice")}
          </Button>
        ))}
      </>
    ),
  };
}
