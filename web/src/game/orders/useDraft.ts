import { useRef, useState } from "preact/hooks";
import { pause } from "../../api/client";
import type { Action, Order } from "../../model/wire";
import { useScoped } from "../../ui/useScoped";
import type { Turn } from "../moves/move";

/** Edits that come faster than this are saved together. */
const GATHER_MS = 250;

/**
 * The player's orders for this round. Edits show at once and are saved behind the scenes, so that they
 * survive a reload and count if time runs out.
 */
export function useDraft(turn: Turn | undefined) {
  const round = turn?.position.round ?? 0;
  const mine = turn?.position.seats[turn.you.seat];
  const [edits, setEdits] = useScoped<Order[][]>(round, []);
  const [saving, setSaving] = useState(0);
  const queue = useRef({ done: Promise.resolve(), newest: 0 });
  const sealed = mine?.sealed === true;
  // Support for a player who has since resigned is withdrawn by the rules.
  const stands = (order: Order) => order.type === "place" || order.for === undefined || turn?.you.may_support.includes(order.for);
  const orders = ((sealed ? undefined : edits.at(-1)) ?? mine?.orders ?? []).filter(stands);

  const enqueue = (actions: Action[], wait: number) => {
    if (!turn) return;
    const { session, state } = turn;
    const number = ++queue.current.newest;
    const gathered = pause(wait);
    setSaving((n) => n + 1);
    queue.current.done = queue.current.done.then(async () => {
      if (number === queue.current.newest) await gathered;
      if (number === queue.current.newest) await session.send(actions, state.version);
      setSaving((n) => n - 1);
    });
  };
  const replacement = (draft: Order[]): Action[] => [
    { type: "clear_orders" },
    ...draft.filter((order) => order.type === "place"),
    ...draft.filter((order) => order.type === "send"),
  ];
  const change = (next: Order[][]) => {
    setEdits(next);
    enqueue(replacement(next.at(-1) ?? []), GATHER_MS);
  };
  const [asked, setAsked] = useScoped(`${round}:${sealed}`, false);
  const busy = asked && saving > 0;
  const request = (actions: Action[]) => {
    if (busy) return;
    setAsked(true);
    enqueue(actions, 0);
  };

  return {
    orders,
    sealed,
    saved: saving === 0,
    canUndo: edits.length > 1,
    edit: (next: Order[]) => busy || change([...(edits.length > 0 ? edits : [orders]), next]),
    undo: () => busy || change(edits.slice(0, -1)),
    seal: () => request([...replacement(orders), { type: "seal" }]),
    unseal() {
      setEdits([]);
      request([{ type: "unseal" }]);
    },
  };
}

export type Draft = ReturnType<typeof useDraft>;
