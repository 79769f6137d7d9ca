import type { Target } from "../../api/types";
import { at } from "../../model/list";
import { hasDice } from "../../model/table";
import { Amount } from "../../ui/Amount";
import { Button } from "../../ui/Button";
import { useScoped } from "../../ui/useScoped";
import type { Fight, Turn } from "./move";
import { useForecast } from "./useForecast";

/** A battle without dice, in a turn. */
export function useAssault(turn: Turn | undefined, chosen: Target | undefined): Fight | undefined {
  const target = turn && !hasDice(turn.table.rules) ? chosen : undefined;
  const most = turn && target ? at(turn.position.armies, target.from) - 1 : 0;
  const [sent, setSent] = useScoped(`${turn?.state.version}:${target?.from}:${target?.to}`, most);
  const forecast = useForecast(turn, target?.to, sent);
  if (!turn || !target) return undefined;
  const fight = () => turn.play({ type: "attack", from: target.from, to: target.to, armies: sent });
  return {
    fight,
    forecast: `${sent} against ${at(turn.position.armies, target.to)}: ${forecast}.`,
    controls: (
      <>
        <Amount label="Armies to send" value={sent} least={1} most={most} onChange={setSent} />
        <Button kind="primary" hotkey="a" onClick={fight}>
          Attack
        </Button>
      </>
    ),
  };
}
