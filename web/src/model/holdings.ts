import { range } from "./list";
import { type GameEvent, type Holdings, NEUTRAL, NOBODY, type Seat, type Territory } from "./wire";

export const heldBy = ({ owners }: Holdings, seat: Seat): Territory[] => range(owners.length).filter((t) => owners[t] === seat);

/** Returns the holdings that some events lead to. */
export function after(holdings: Holdings, events: GameEvent[]): Holdings {
  const [owners, armies] = [[...holdings.owners], [...holdings.armies]];
  for (const [t, owner, held] of events.flatMap((event) => event.changes ?? [])) [owners[t], armies[t]] = [owner, held];
  return { owners, armies };
}

/** Returns the territories that a player has taken from another side between two holdings. */
export const takenBetween = (before: Holdings, { owners }: Holdings): Territory[] =>
  range(owners.length).filter((t) => before.owners[t] !== NOBODY && owners[t] !== NEUTRAL && owners[t] !== before.owners[t]);

/** Returns the holdings with armies added to some territories. */
export function reinforced({ owners, armies }: Holdings, added: Map<Territory, number>): Holdings {
  return { owners, armies: armies.map((held, t) => held + (added.get(t) ?? 0)) };
}
