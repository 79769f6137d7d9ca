import type { Hint } from "../../api/types";
import { Button, IconButton } from "../../ui/Button";
import { useScoped } from "../../ui/useScoped";
import { useTask } from "../../ui/useTask";
import type { Draft } from "../orders/useDraft";
import { adviceInWords, adviceOnTheMap, isOrder } from "./advice";
import type { Move, ServedTurn } from "./move";
import type { Placement } from "./usePlacing";
import { decisionOf } from "./work";

/** What the strongest bot would do now, and why. While it is open, its advice stands in for the move in hand. */
export function useHint(turn: ServedTurn | undefined, move: Move | undefined, placement: Placement, draft: Draft) {
  const scope = JSON.stringify([decisionOf(turn?.position), placement.actions, draft.orders]);
  const [hint, setHint] = useScoped<Hint | undefined>(scope, undefined);
  const [busy, run] = useTask();
  if (!turn?.you.hints || !move) return undefined;

  const { table, position, session } = turn;
  const drafting = position.phase === "orders";
  // The hint goes on from the armies placed so far. Once all are placed, it can only be another way to place them.
  const kept = placement.left > 0 ? placement.actions : [];
  const dismiss = () => setHint(undefined);
  const ask = () => (hint ? dismiss() : run(async () => setHint(await session.api.hint(kept))));
  const button = <IconButton icon="bulb" label="Hint" hotkey="h" pressed={busy || hint !== undefined} onClick={ask} />;
  if (!hint) return { button };

  const places = hint.actions.some(({ type }) => type === "place");
  const actions = places ? [...kept, ...hint.actions] : hint.actions;
  const replaces = drafting ? draft.orders.length > 0 : places && kept.length < placement.actions.length;
  const preface = replaces
    ? `instead of ${drafting ? "your orders" : "what you placed"}, `
    : places && kept.length > 0
      ? "counting what you have placed, "
      : "";
  // A reason names a simple move in full, but only sums up orders and an attack.
  const summedUp = actions.some((action) => isOrder(action) || action.type === "attack");
  const follow = () => {
    dismiss();
    if (drafting) draft.edit(actions.filter(isOrder));
    else turn.play(...actions);
  };
  const advice: Move = {
    stage: move.stage,
    prompt: <span class="hint">{hint.reason}</span>,
    detail: summedUp || preface ? adviceInWords(table, actions, preface) : undefined,
    scene: adviceOnTheMap(table, position, places ? actions : [...placement.actions, ...actions]),
    pick(t, gesture) {
      dismiss();
      // The hint hides what else was in hand, so no pick may send that.
      if (t !== undefined && t !== move.sentBy) move.pick?.(t, gesture);
    },
    controls: (
      <>
        <Button onClick={dismiss}>No, thanks</Button>
        <Button kind="primary" hotkey="y" onClick={follow}>
          Do it
        </Button>
      </>
    ),
  };
  return { button, advice };
}
