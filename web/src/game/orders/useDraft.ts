import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { State, You } from "../../api/types";
import type { Action, Order } from "../../model/wire";
import { toast } from "../../ui/Toasts";
import type { ServedTurn } from "../moves/move";
import { shelfOf } from "../moves/work";
import { DraftKeeper, type ServerDraft } from "./DraftKeeper";

function draftIn({ position, you }: State): ServerDraft {
  const mine = you && position?.seats[you.seat];
  // A game that is over has no round to draft for.
  const round = position?.phase === "orders" ? position.round : -1;
  return { round, draft: you?.draft ?? 0, orders: mine?.orders ?? [], sealed: mine?.sealed === true };
}

/** Support for a player who has since resigned is withdrawn by the rules. */
const stands = (you: You | undefined, action: Action) =>
  action.type !== "send" || action.for === undefined || you?.may_support.includes(action.for);

function keeperFor(turn: ServedTurn, changed: () => void): DraftKeeper {
  const { session, state } = turn;
  return new DraftKeeper(draftIn(state), {
    async send(actions, draft) {
      const standing = actions.filter((action) => stands(session.latest?.you, action));
      return draftIn(await session.deliver(standing, state.version, draft));
    },
    fetch: async () => draftIn(await session.api.state()),
    shelf: shelfOf(turn, "orders"),
    tell: toast,
    changed,
  });
}

/** The player's orders for this round. They are saved behind the scenes, so that they count if time runs out. */
export function useDraft(given: ServedTurn | undefined, round: number) {
  const turn = given?.position.phase === "orders" ? given : undefined;
  const [, setTick] = useState(0);
  const held = useRef<{ scope: string; round: number; keeper: DraftKeeper }>(undefined);
  const scope = `${turn?.state.id}:${turn?.you.seat}:${turn?.position.round}`;
  if (turn && held.current?.scope !== scope)
    held.current = { scope, round: turn.position.round, keeper: keeperFor(turn, () => setTick((tick) => tick + 1)) };
  const keeper = turn && held.current?.keeper;
  useLayoutEffect(() => held.current?.keeper.resume(), [held.current]);
  useLayoutEffect(() => turn && keeper?.hear(draftIn(turn.state)), [turn?.state]);

  return {
    orders: keeper?.orders.filter((order) => stands(turn?.you, order)) ?? [],
    sealed: keeper?.sealed ?? false,
    sealing: keeper?.asked === "seal",
    saved: keeper?.saved ?? true,
    editable: keeper?.editable ?? false,
    canUndo: keeper?.canUndo ?? false,
    // This outlasts the turn, which a pause takes away.
    setAside: (keeper ?? (held.current?.round === round ? held.current.keeper : undefined))?.setAside,
    edit: (orders: Order[], topic?: string) => keeper?.edit(orders, topic),
    undo: () => keeper?.undo(),
    seal: () => keeper?.ask("seal"),
    unseal: () => keeper?.ask("unseal"),
    settle: (useMine: boolean) => keeper?.settle(useMine),
  };
}

export type Draft = ReturnType<typeof useDraft>;
