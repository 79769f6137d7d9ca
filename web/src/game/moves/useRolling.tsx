import { api } from "../../api/client";
import type { Target } from "../../api/types";
import { at, range } from "../../model/list";
import { hasDice } from "../../model/table";
import { percent } from "../../model/words";
import { Stepper } from "../../ui/Amount";
import { Button } from "../../ui/Button";
import { Choice } from "../../ui/Choice";
import { useLoad } from "../../ui/useLoad";
import { useScoped } from "../../ui/useScoped";
import type { Fight, Turn } from "./move";

/** A battle with dice: one roll, a blitz or all in. */
export function useRolling(turn: Turn | undefined, target: Target | undefined): Fight | undefined {
  const scope = `${turn?.position.round}:${target?.from}:${target?.to}`;
  const [wantedDice, setDice] = useScoped(scope, 3);
  const [wantedStop, setStop] = useScoped(scope, 0);
  const attackers = turn && target ? at(turn.position.armies, target.from) - 1 : 0;
  const defenders = turn && target ? at(turn.position.armies, target.to) : 0;
  const stopAt = Math.min(wantedStop, attackers - 1);
  const key = stopAt > 0 ? `${attackers}:${defenders}:${stopAt}` : undefined;
  const stopping = useLoad(key, () => api.odds(attackers, [defenders], stopAt), 80);
  if (!turn || !target || !hasDice(turn.table.rules)) return undefined;

  const attack = { type: "attack", from: target.from, to: target.to } as const;
  const most = Math.min(3, attackers);
  const dice = Math.min(wantedDice, most);
  const odds = stopAt > 0 ? (stopping.stale ? undefined : stopping.value) : target;
  const fight = () => turn.play({ ...attack, stop_at: stopAt });
  return {
    fight,
    forecast: (
      <>
        {attackers} against {defenders}: <b>{odds ? percent(odds.win, 1) : "…"}</b> to win
        {odds && `, with about ${odds.attackers.toFixed(1)} left`}.
      </>
    ),
    controls: (
      <>
        <span class="group">
          <Choice label="Dice to roll" value={dice} options={range(most).map((i) => [i + 1, i + 1])} onChange={setDice} />
          <Button hotkey="r" title="Roll once" onClick={() => turn.play({ ...attack, dice })}>
            Roll
          </Button>
        </span>
        <span class="group stop" title="A blitz stops when so many attackers, or fewer, are left">
          <small>Stop at</small>
          <Stepper label="Stop at" value={stopAt} least={0} most={attackers - 1} onChange={setStop} />
        </span>
        <Button hotkey="a" title="Roll to the end, and move everyone in" onClick={() => turn.play({ ...attack, all_in: true })}>
          All in
        </Button>
        <Button kind="primary" hotkey="b" title="Roll until it falls, then choose how many move in" onClick={fight}>
          Blitz
        </Button>
      </>
    ),
  };
}
