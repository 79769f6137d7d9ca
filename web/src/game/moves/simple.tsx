// The decisions that take one click.
import { heldBy } from "../../model/holdings";
import { at } from "../../model/list";
import { placeName, seatName } from "../../model/table";
import { NOBODY } from "../../model/wire";
import { armies, count } from "../../model/words";
import { Button } from "../../ui/Button";
import type { Move, Turn } from "./move";

export function claiming({ position, play }: Turn): Move {
  const choices = heldBy(position, NOBODY);
  return {
    prompt: "Claim a free territory.",
    detail: `${count(choices.length, "is", "are")} left. Whole continents earn a bonus.`,
    scene: { choices },
    pick: (to) => to !== undefined && choices.includes(to) && play({ type: "claim", to }),
  };
}

export function settingUp({ position, you, play }: Turn): Move {
  const choices = heldBy(position, you.seat);
  return {
    prompt: "Add one army to a territory of yours.",
    detail: `You have ${armies(you.to_place)} left to set up.`,
    scene: { choices },
    pick: (to) => to !== undefined && choices.includes(to) && play({ type: "place", to, armies: 1 }),
  };
}

export function defending({ table, position, play }: Turn): Move | undefined {
  if (!position.battle) return undefined;
  const { from, to, dice } = position.battle;
  const attacker = at(position.owners, from);
  return {
    prompt: `Defend ${placeName(table, to)}: choose your dice.`,
    detail: `${seatName(table, attacker)} attacks from ${placeName(table, from)} with ${count(dice, "die", "dice")}.`,
    scene: { chosen: [from, to], spotlight: [from, to], follow: [to, from], arrows: [{ from, to, seat: attacker }] },
    controls: (
      <>
        <Button kind="quiet" onClick={() => play({ type: "defend_most", always: true })}>
          Always the most
        </Button>
        <Button hotkey="1" onClick={() => play({ type: "defend", dice: 1 })}>
          One die
        </Button>
        <Button kind="primary" hotkey="2" onClick={() => play({ type: "defend", dice: 2 })}>
          Two dice
        </Button>
      </>
    ),
  };
}
