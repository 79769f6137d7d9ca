import { at, best, sum } from "../../model/list";
import type { Order, Seat, Territory } from "../../model/wire";
import type { Turn } from "../moves/move";

export type Column = Extract<Order, { type: "send" }>;

export const columnsOf = (draft: Order[]): Column[] => draft.filter((order) => order.type === "send");

export const deploymentsOf = (draft: Order[]): Map<Territory, number> =>
  new Map(draft.filter((order) => order.type === "place").map(({ to, armies }) => [to, armies]));

/** Whether a column to a territory joins its defence. */
export const isFriendly = ({ position, you }: Turn, t: Territory): boolean => you.side.includes(at(position.owners, t));

/** Returns the armies that a draft deploys on a territory, less those that it sends away. */
export function balance(draft: Order[], t: Territory): number {
  const leaving = sum(columnsOf(draft).map((column) => (column.from === t ? column.armies : 0)));
  return (deploymentsOf(draft).get(t) ?? 0) - leaving;
}

/** Returns how many more armies may leave a territory: the server's figure, corrected for edits that it has yet to hear of. */
export function spare({ position, you }: Turn, draft: Order[], t: Territory): number {
  const saved = at(position.seats, you.seat).orders ?? [];
  return at(you.spare, t) - balance(saved, t) + balance(draft, t);
}

/** Sets the deployment on a territory, and cuts back any columns that it no longer pays for. */
export function withDeployment(turn: Turn, draft: Order[], to: Territory, armies: number): Order[] {
  const next: Order[] = [{ type: "place", to, armies }, ...draft.filter((order) => order.type !== "place" || order.to !== to)];
  let overdraft = Math.max(0, -spare(turn, next, to));
  return next
    .map((order) => {
      const cut = order.type === "send" && order.from === to ? Math.min(overdraft, order.armies) : 0;
      overdraft -= cut;
      return { ...order, armies: order.armies - cut };
    })
    .filter((order) => order.armies > 0);
}

/** Sets the column along a border, or with 0 removes it. It takes the stance of any others sent to its target. */
export function withColumn(draft: Order[], from: Territory, to: Territory, armies: number): Order[] {
  const others = draft.filter((order) => order.type !== "send" || order.from !== from || order.to !== to);
  const ally = columnsOf(draft).find((column) => column.to === to)?.for;
  return armies > 0 ? [...others, { type: "send", from, to, armies, for: ally }] : others;
}

/** Says whom all the columns sent to a territory fight for: an ally, or else their owner. */
export const withStance = (draft: Order[], to: Territory, ally: Seat | undefined): Order[] =>
  draft.map((order) => (order.type === "send" && order.to === to ? { ...order, for: ally } : order));

const siblingsOf = (draft: Order[], from: Territory, to: Territory): Column[] =>
  columnsOf(draft).filter((column) => column.from === from && column.to !== to);

/** Returns the armies that a draft leaves on a territory, not counting any that come to it. */
export const staying = ({ position }: Turn, draft: Order[], t: Territory): number => at(position.armies, t) + balance(draft, t);

/** Returns the most that a column can take: all that may leave, but one for each other column from there. */
export function mostFor(turn: Turn, draft: Order[], from: Territory, to: Territory): number {
  const siblings = siblingsOf(draft, from, to);
  return spare(turn, withColumn(draft, from, to, 0), from) + sum(siblings.map((column) => column.armies - 1));
}

/** Sizes a column. What the armies at home cannot give comes from the largest of the other columns from there. */
export function resized(turn: Turn, draft: Order[], from: Territory, to: Territory, armies: number): Order[] {
  const next = withColumn(draft, from, to, armies).map((order) => ({ ...order }));
  const siblings = siblingsOf(next, from, to);
  for (let short = -spare(turn, next, from); short > 0; short--) {
    const largest = best(siblings, (column) => column.armies);
    if (largest) largest.armies--;
  }
  return next;
}

/** Adds a column of all that can still leave or, if none can, of an equal share. Returns nothing if there are too few to share. */
export function withNewColumn(turn: Turn, draft: Order[], from: Territory, to: Territory): Order[] | undefined {
  const siblings = siblingsOf(draft, from, to);
  const share = Math.floor(sum(siblings.map((column) => column.armies)) / (siblings.length + 1));
  const armies = spare(turn, draft, from) || share;
  return armies > 0 ? resized(turn, draft, from, to, armies) : undefined;
}
