import { useState } from "preact/hooks";
import type { Table } from "../../model/table";
import type { Action, Position } from "../../model/wire";
import { useNamingCapital } from "../../variants/Capitals";
import { useDraft } from "../orders/useDraft";
import { useOrders } from "../orders/useOrders";
import { defenderChooses, isBlitz } from "./blitz";
import type { Move, ServedTurn } from "./move";
import { claiming, defending, settingUp } from "./simple";
import { useAttacking } from "./useAttacking";
import { useBlitz } from "./useBlitz";
import { useFortifying } from "./useFortifying";
import { useHint } from "./useHint";
import { useOccupying } from "./useOccupying";
import { usePlacement, usePlacing } from "./usePlacing";

function oneClick(turn: ServedTurn): Move | undefined {
  const { phase } = turn.position;
  if (phase === "claim") return claiming(turn);
  if (phase === "setup") return settingUp(turn);
  return phase === "defend" ? defending(turn) : undefined;
}

/** Returns the decision that the player has in hand, if any, and the button for a hint on it. The position is the one shown. */
export function useMove(given: ServedTurn | undefined, table: Table, position: Position) {
  const [problem, onProblem] = useState<string>();
  const blitz = useBlitz(given, table, position);
  const turn: ServedTurn | undefined = given && {
    ...given,
    problem,
    onProblem,
    play(...actions: Action[]) {
      const [first] = actions;
      if (problem && first?.type !== "end_attack") return;
      if (first && isBlitz(first) && defenderChooses(given.you, first)) blitz.begin(first);
      else given.play(...actions);
    },
  };
  const draft = useDraft(turn, position.round);
  const placement = usePlacement(turn);
  const move = [
    usePlacing(turn, placement),
    useAttacking(turn),
    useOccupying(turn),
    useFortifying(turn),
    useOrders(turn, draft),
    useNamingCapital(turn),
    turn && oneClick(turn),
  ].find((move) => move !== undefined);
  const hint = useHint(draft.editable || position.phase !== "orders" ? turn : undefined, move, placement, draft);
  if (blitz.move) return { move: blitz.move };
  return { move: hint?.advice ?? (move && { ...move, problem }), hint, notSaved: draft.setAside?.why };
}
