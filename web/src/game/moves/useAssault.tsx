import type { Target } from "../../api/types";
import { rangeFor } from "../../model/choices";
import { at } from "../../model/list";
import { Amount } from "../../ui/Amount";
import { Button } from "../../ui/Button";
import { useScoped } from "../../ui/useScoped";
import type { Fight, Turn } from "./move";
import { useForecast } from "./useForecast";
import { decisionOf } from "./work";

/** A battle without dice, in a turn. */
export function useAssault(turn: Turn | undefined, chosen: Target | undefined): Fight | undefined {
  const allowed = turn && chosen && rangeFor(turn.you, "attack", "armies", chosen);
  const target = allowed && chosen;
  const [sent, setSent] = useScoped(`${decisionOf(turn?.position)}:${target?.from}:${target?.to}`, allowed?.max ?? 0);
  const forecast = useForecast(turn, target?.to, sent);
  if (!turn || !target || !allowed) return undefined;
  const fight = () => turn.play({ type: "attack", from: target.from, to: target.to, armies: sent });
  return {
    fight,
    forecast: `${sent} against ${at(turn.position.armies, target.to)}: ${forecast}.`,
    controls: (
      <>
        <Amount
          key={`${target.from}:${target.to}`}
          label="Armies to send"
          value={sent}
          least={allowed.min}
          most={allowed.max}
          onChange={setSent}
          onProblem={turn.onProblem}
          onEnter={fight}
        />
        <Button kind="primary" hotkey="a" disabled={turn.problem !== undefined} onClick={fight}>
          Attack
        </Button>
      </>
    ),
  };
}
