import type { Order } from "../../model/wire";
import { useDraft } from "../orders/useDraft";
import { useOrders } from "../orders/useOrders";
import type { Move, Turn } from "./move";
import { claiming, defending, settingUp } from "./simple";
import { useAttacking } from "./useAttacking";
import { useFortifying } from "./useFortifying";
import { useHint } from "./useHint";
import { useOccupying } from "./useOccupying";
import { usePlacing } from "./usePlacing";

function oneClick(turn: Turn): Move | undefined {
  const { phase } = turn.position;
  if (phase === "claim") return claiming(turn);
  if (phase === "setup") return settingUp(turn);
  return phase === "defend" ? defending(turn) : undefined;
}

/** Returns the decision that the player has in hand, if any, and the hint for it. */
export function useMove(turn: Turn | undefined) {
  const draft = useDraft(turn);
  const moves = [
    usePlacing(turn),
    useAttacking(turn),
    useOccupying(turn),
    useFortifying(turn),
    useOrders(turn, draft),
    turn && oneClick(turn),
  ];
  const hint = useHint(draft.sealed ? undefined : turn, (actions) => {
    if (turn?.position.phase !== "orders") return turn?.play(...actions);
    draft.edit(actions.filter((action): action is Order => action.type === "place" || action.type === "send"));
  });
  return { move: moves.find((move) => move !== undefined), hint };
}
