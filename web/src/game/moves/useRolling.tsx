import { api } from "../../api/client";
import type { Target } from "../../api/types";
import { rangeFor, within } from "../../model/choices";
import { at } from "../../model/list";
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
  const [wantedDice, setDice] = useScoped(scope, Infinity);
  const [wantedStop, setStop] = useScoped(scope, 0);
  const allowedDice = turn && target && rangeFor(turn.you, "attack", "dice", target);
  const allowedStops = turn && target && rangeFor(turn.you, "attack", "stop_at", target);
  const attackers = target?.spare ?? 0;
  const defenders = turn && target ? at(turn.position.armies, target.to) : 0;
  const stopAt = Math.min(wantedStop, allowedStops?.max ?? 0);
  const key = stopAt > 0 ? `${attackers}:${defenders}:${stopAt}` : undefined;
  const stopping = useLoad(key, () => api.odds(attackers, [defenders], stopAt), 80);
  if (!turn || !target || !allowedDice || !allowedStops) return undefined;

  const attack = { type: "attack", from: target.from, to: target.to } as const;
  const dice = Math.min(wantedDice, allowedDice.max);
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
          <Choice label="Dice to roll" value={dice} options={within(allowedDice).map((n) => [n, n])} onChange={setDice} />
          <Button hotkey="r" title="Roll once" onClick={() => turn.play({ ...attack, dice })}>
            Roll
          </Button>
        </span>
        <span class="group stop" title="A blitz stops when so many attackers, or fewer, are left">
          <small>Stop at</small>
          <Stepper label="Stop at" value={stopAt} least={allowedStops.min} most={allowedStops.max} onChange={setStop} />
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
