import { seatName, type Table } from "../model/table";
import type { Holdings, Sighting, Territory } from "../model/wire";
import { armies } from "../model/words";

export const isUnseen = ({ unseen }: Holdings, t: Territory): boolean => unseen?.includes(t) ?? false;

export const lastSeenOn = (holdings: Holdings, t: Territory): Sighting | undefined =>
  holdings.last_seen?.find(([where]) => where === t);

/** Says what is known of a territory in the fog. */
export function describeUnseen(table: Table, holdings: Holdings, t: Territory): string {
  const sighting = lastSeenOn(holdings, t);
  if (!sighting) return "in the fog";
  const [, owner, held, round] = sighting;
  return `in the fog; last seen${round ? ` in round ${round}` : ""}: ${seatName(table, owner)}${held > 0 ? `, ${armies(held)}` : ""}`;
}
