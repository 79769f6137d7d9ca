import type { Move, Turn } from "../game/moves/move";
import { claiming, settingUp } from "../game/moves/simple";
import { useAttacking } from "../game/moves/useAttacking";
import { useFortifying } from "../game/moves/useFortifying";
import { useOccupying } from "../game/moves/useOccupying";
import { usePlacement, usePlacing } from "../game/moves/usePlacing";
import { decisionOf, useWork } from "../game/moves/work";
import type { Draft } from "../game/orders/useDraft";
import { useOrders } from "../game/orders/useOrders";
import type { Order } from "../model/wire";
import { useNamingCapital } from "../variants/Capitals";

/** A seat's orders, which stay in the browser until they are sealed. */
function useUnsentDraft(given: Turn | undefined): Draft {
  const turn = given?.position.phase === "orders" ? given : undefined;
  const [versions, setVersions] = useWork<{ orders: Order[]; topic?: string }[]>(
    turn,
    "drafts",
    [],
    `${decisionOf(turn?.position)}:${turn?.position.owners}`,
  );
  const last = versions.at(-1);
  const orders = last?.orders ?? turn?.position.seats[turn.you.seat]?.orders ?? [];
  const placesFirst = orders.toSorted((a, b) => Number(b.type === "place") - Number(a.type === "place"));
  return {
    orders,
    sealed: false,
    sealing: false,
    saved: true,
    editable: true,
    canUndo: versions.length > 0,
    setAside: undefined,
    edit: (next, topic) =>
      setVersions([...(topic && topic === last?.topic ? versions.slice(0, -1) : versions), { orders: next, topic }]),
    undo: () => setVersions(versions.slice(0, -1)),
    seal: () => turn?.play({ type: "clear_orders" }, ...placesFirst, { type: "seal" }),
    unseal() {},
    settle() {},
  };
}

/** The mover's decision on the analysis board, made as in a game. */
export function useOwnMove(turn: Turn | undefined): { move?: Move; draft: Draft } {
  const draft = useUnsentDraft(turn);
  const phase = turn?.position.phase;
  const move = [
    usePlacing(turn, usePlacement(turn)),
    useAttacking(turn),
    useOccupying(turn),
    useFortifying(turn),
    useOrders(turn, draft),
    useNamingCapital(turn),
    turn && phase === "claim" ? claiming(turn) : undefined,
    turn && phase === "setup" ? settingUp(turn) : undefined,
  ].find((found) => found !== undefined);
  return { move, draft };
}
