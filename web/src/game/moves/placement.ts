import { heldBy } from "../../model/holdings";
import { sum } from "../../model/list";
import type { Position, Seat, Territory } from "../../model/wire";

/** Armies put on a territory or, if negative, taken back. */
export type Drop = [to: Territory, armies: number];

/** Names one spell of placing. It lasts through trades; a second in one turn can only follow a conquest. */
export const spellOf = (position: Position, seat: Seat): string => `${position.round}:${heldBy(position, seat).length}`;

/** Returns the armies that some drops leave on each territory. */
export function placedBy(drops: Drop[]): Map<Territory, number> {
  const placed = new Map<Territory, number>();
  for (const [to, armies] of drops) placed.set(to, (placed.get(to) ?? 0) + armies);
  return new Map([...placed].filter(([, armies]) => armies > 0));
}

/** Undoes the last drops until the rest are allowed, as when some of the armies have been placed from elsewhere. */
export function fitted(drops: Drop[], places: Territory[], toPlace: number): Drop[] {
  const fitting = drops.filter(([to]) => places.includes(to));
  while (sum(fitting.map(([, armies]) => armies)) > toPlace) fitting.pop();
  return fitting;
}
