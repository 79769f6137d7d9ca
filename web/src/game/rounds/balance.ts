import type { Badge, Scene } from "../../board/scene";
import { momentsOf } from "../../commentary/moments";
import { armiesOf, heldBy } from "../../model/holdings";
import { range, sum } from "../../model/list";
import type { GameEvent, Holdings, Seat, Territory } from "../../model/wire";
import { isUnseen } from "../../variants/sightings";

/** What a round did to one seat. */
interface Balance {
  won: Territory[];
  lost: Territory[];
  deployed: number;
  fallen: number;
  /** Its armies at the end. */
  armies: number;
}

export function balanceOf(before: Holdings, after: Holdings, events: GameEvent[], seat: Seat): Balance {
  const deployed = sum(events.map((e) => (e.type === "place" && e.seat === seat ? (e.amount ?? 0) : 0)));
  // A column that joins a teammate's armies changes hands, and is not lost.
  const transfers = events.filter((e) => e.type === "march" && e.changes?.some(([t]) => t === e.to));
  const received = sum(
    transfers.map((e) => (e.amount ?? 0) * (Number(before.owners[e.to ?? -1] === seat) - Number(e.seat === seat))),
  );
  return {
    won: heldBy(after, seat).filter((t) => before.owners[t] !== seat),
    lost: heldBy(before, seat).filter((t) => after.owners[t] !== seat),
    deployed,
    fallen: armiesOf(before, seat) + deployed + received - armiesOf(after, seat),
    armies: armiesOf(after, seat),
  };
}

/** Shows a whole round at once: the board that it left, every column that marched, and what changed hands. */
export function stillOf(before: Holdings, after: Holdings, events: GameEvent[], balance?: Balance): Scene {
  const marches = events.filter(({ type }) => type === "march");
  const badges = (lands: Territory[], badge: Badge) => lands.map((t): [Territory, Badge] => [t, badge]);
  const inSight = (t: Territory) => !isUnseen(before, t) && !isUnseen(after, t);
  const changed = range(after.owners.length).filter((t) => before.owners[t] !== after.owners[t] && inSight(t));
  return {
    holdings: after,
    arrows: momentsOf(marches, true).flatMap(({ arrows }) => arrows),
    chosen: changed,
    follow: balance && [...balance.lost, ...balance.won],
    badges: new Map([
      ...badges(balance?.won ?? [], { text: "won", tone: "good" }),
      ...badges(balance?.lost ?? [], { text: "lost", tone: "bad" }),
    ]),
  };
}
