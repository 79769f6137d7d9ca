import { at, range, sum } from "./list";
import { type GameEvent, type Holdings, NEUTRAL, NOBODY, type Seat, type Territory } from "./wire";

export const heldBy = ({ owners }: Holdings, seat: Seat): Territory[] => range(owners.length).filter((t) => owners[t] === seat);

export const armiesOf = (holdings: Holdings, seat: Seat): number =>
  sum(heldBy(holdings, seat).map((t) => at(holdings.armies, t)));

/** Returns the holdings that some events lead to. */
export function after(holdings: Holdings, events: GameEvent[]): Holdings {
  const [owners, armies] = [[...holdings.owners], [...holdings.armies]];
  let { capitals, unseen, last_seen } = holdings;
  for (const event of events) {
    if (event.type === "capital") capitals = capitals?.with(event.seat ?? NOBODY, event.to ?? -1);
    for (const [t, owner, held] of event.changes ?? []) {
      // One event can change a territory and then put it out of sight.
      if (owner === NOBODY && event.unseen?.includes(t)) {
        unseen = [...(unseen ?? []), t];
        last_seen = [...(last_seen ?? []), [t, at(owners, t), at(armies, t)]];
      } else {
        unseen = unseen?.filter((other) => other !== t);
        last_seen = last_seen?.filter(([other]) => other !== t);
      }
      [owners[t], armies[t]] = [owner, held];
    }
  }
  return { owners, armies, ...(capitals && { capitals }), ...(unseen && { unseen, last_seen }) };
}

/** Returns the territories that a player has taken from another side between two holdings. */
export const takenBetween = (before: Holdings, { owners, unseen }: Holdings): Territory[] =>
  range(owners.length).filter(
    (t) => before.owners[t] !== NOBODY && !unseen?.includes(t) && owners[t] !== NEUTRAL && owners[t] !== before.owners[t],
  );

/** Returns the holdings with armies added to some territories. */
export function reinforced(holdings: Holdings, added: Map<Territory, number>): Holdings {
  return { ...holdings, armies: holdings.armies.map((held, t) => held + (added.get(t) ?? 0)) };
}
