import { at, range, sum } from "./list";
import type { GameEvent, GameMap, Holdings, Seat, Territory } from "./wire";

export const heldBy = ({ owners }: Holdings, seat: Seat): Territory[] => range(owners.length).filter((t) => owners[t] === seat);

/** Returns the holdings that some events lead to. */
export function after(holdings: Holdings, events: GameEvent[]): Holdings {
  const [owners, armies] = [[...holdings.owners], [...holdings.armies]];
  for (const [t, owner, held] of events.flatMap((event) => event.changes ?? [])) [owners[t], armies[t]] = [owner, held];
  return { owners, armies };
}

/** Returns the holdings with armies added to some territories. */
export function reinforced({ owners, armies }: Holdings, added: Map<Territory, number>): Holdings {
  return { owners, armies: armies.map((held, t) => held + (added.get(t) ?? 0)) };
}

export interface Standing {
  territories: number;
  armies: number;
  income: number;
}

/** Returns how a seat stands at any moment, including those between two of the server's states. */
export function standing(map: GameMap, holdings: Holdings, seat: Seat): Standing {
  const held = heldBy(holdings, seat);
  const broken = new Set(map.territories.filter((_, t) => holdings.owners[t] !== seat).map((t) => t.continent));
  const whole = new Set(held.map((t) => at(map.territories, t).continent).filter((c) => !broken.has(c)));
  const income = Math.max(3, Math.floor(held.length / 3)) + sum([...whole].map((c) => at(map.continents, c).bonus));
  return {
    territories: held.length,
    armies: sum(held.map((t) => at(holdings.armies, t))),
    income: held.length && Math.max(1, income),
  };
}
