// Work in hand: what a player has decided and the server does not have yet. The browser keeps it.
import type { Position } from "../../model/wire";
import { stored, useStored } from "../../ui/stored";
import type { Turn } from "./move";

const MOST_KEPT = 40;

/** By game, seat and kind of work; the oldest first. */
const work = stored<Partial<Record<string, unknown>>>("work", {});

export interface Shelf<T> {
  get(): T | undefined;
  set(value: T | undefined): void;
}

/** Returns where one kind of a seat's work is kept. */
export function shelfOf<T>({ id, you }: Turn, kind: string): Shelf<T> {
  const key = `${id}:${you.seat}:${kind}`;
  return {
    get: () => work.get()[key] as T | undefined,
    set(value) {
      const others = Object.entries(work.get()).filter(([other]) => other !== key);
      work.set(Object.fromEntries(value === undefined ? others : [...others.slice(1 - MOST_KEPT), [key, value]]));
    },
  };
}

/** Names a decision. Unlike the game's version, it stays the same when somebody changes a setting or hands over a seat. */
export const decisionOf = (position: Position | undefined): string =>
  position ? [position.round, position.turn, position.phase, position.to_place, position.armies].join(":") : "";

/** State that outlives the page, and goes back to its initial value when the scope changes: by default, with the decision. */
export function useWork<T>(turn: Turn | undefined, kind: string, initial: T, scope = decisionOf(turn?.position)) {
  useStored(work);
  const shelf = turn && shelfOf<{ scope: string; value: T }>(turn, kind);
  const kept = shelf?.get();
  return [kept?.scope === scope ? kept.value : initial, (value: T) => shelf?.set({ scope, value })] as const;
}
