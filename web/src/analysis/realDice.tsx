import { useState } from "preact/hooks";
import type { RealBattle } from "../api/coach";
import type { Target } from "../api/types";
import type { Fight, Turn } from "../game/moves/move";
import { rangeFor } from "../model/choices";
import { at, clamp, range } from "../model/list";
import { placeName, seatName } from "../model/table";
import { list, percent } from "../model/words";
import { Stepper } from "../ui/Amount";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Mark } from "../ui/Mark";

interface Props {
  turn: Turn;
  target: Target;
  onEnter: (battle: RealBattle) => void;
}

/** Asks how a battle of any length has ended. */
function BattleDialog({ turn: { table, position }, target, onEnter, onClose }: Props & { onClose: () => void }) {
  const { from, to } = target;
  const [standing, defenders] = [at(position.armies, from), at(position.armies, to)];
  const staying = standing - target.spare;
  const [left, setLeft] = useState(clamp(staying + Math.round(target.attackers), staying + 1, standing));
  const [defending, setDefending] = useState(0);
  const [problem, setProblem] = useState<string>();
  const impossible = left === staying && defending === 0;
  const enter = () => {
    if (impossible) return;
    onEnter({ from, to, losses: [standing - left, defenders - defending] });
    onClose();
  };
  const side = (t: number, had: number, value: number, least: number, onChange: (n: number) => void) => (
    <li>
      <Mark palette={table.palette} seat={at(position.owners, t)} />
      <span class="name">
        {placeName(table, t)} <small>had {had}</small>
      </span>
      <Stepper
        label={`Armies left in ${placeName(table, t)}`}
        {...{ value, least, onChange }}
        most={had}
        onProblem={setProblem}
        onEnter={enter}
      />
    </li>
  );
  return (
    <Dialog title="How did it end?" onClose={onClose}>
      <p>Count the armies that are left, before any move in.</p>
      <ul class="rows survivors">
        {side(from, standing, left, staying, setLeft)}
        {side(to, defenders, defending, 0, setDefending)}
      </ul>
      {(problem || impossible) && (
        <p class="warning" role="alert">
          {problem ?? "With no attacker left, some defender must be."}
        </p>
      )}
      <footer>
        <Button kind="primary" disabled={problem !== undefined || impossible} onClick={enter}>
          {defending === 0 ? `${placeName(table, to)} fell` : `${placeName(table, to)} held`}
        </Button>
      </footer>
    </Dialog>
  );
}

function Outcomes({ turn, target, onEnter, dice }: Props & { dice: number }) {
  const [whole, setWhole] = useState(false);
  const { table, position } = turn;
  const { from, to } = target;
  const sides = [at(position.owners, from), at(position.owners, to)];
  const pairs = Math.min(dice, target.defence_dice ?? dice, at(position.armies, to));
  if (pairs === 0) {
    return (
      <Button kind="primary" hotkey="b" onClick={() => onEnter({ from, to, losses: [0, 0] })}>
        Take it
      </Button>
    );
  }
  const outcome = (lost: number) => {
    const losses: RealBattle["losses"] = [lost, pairs - lost];
    const losers = sides.map((seat, i) => ({ seat, n: at(losses, i) })).filter(({ n }) => n > 0);
    const words = list(losers.map(({ seat, n }) => `${seatName(table, seat)} loses ${n}`));
    return (
      <Button key={lost} hotkey={String(lost + 1)} title={`One roll: ${words}`} onClick={() => onEnter({ from, to, losses })}>
        <span class="unseen">{words}</span>
        <span class="losses" aria-hidden="true">
          {losers.flatMap(({ seat, n }) => [<Mark key={seat} palette={table.palette} seat={seat} />, `−${n}`])}
        </span>
      </Button>
    );
  };
  return (
    <>
      {range(pairs + 1).map(outcome)}
      <Button kind="primary" hotkey="b" title="Enter how all the rolls have ended" onClick={() => setWhole(true)}>
        Result…
      </Button>
      {whole && <BattleDialog {...{ turn, target, onEnter }} onClose={() => setWhole(false)} />}
    </>
  );
}

/** A battle whose dice are thrown at a real table: its odds, and buttons for what they did. Nothing in a game without dice. */
export function realDice(turn: Turn, target: Target, onEnter: Props["onEnter"]): Fight | undefined {
  const dice = rangeFor(turn.you, "attack", "dice", target)?.max;
  if (dice === undefined) return undefined;
  return {
    fight() {}, // only the table knows what happened
    forecast: (
      <>
        {target.spare} against {at(turn.position.armies, target.to)}: <b>{percent(target.win, 1)}</b> to win. Enter each roll's
        losses, or the result.
      </>
    ),
    controls: <Outcomes key={`${target.from}:${target.to}`} {...{ turn, target, onEnter, dice }} />,
  };
}
