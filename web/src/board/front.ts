import { heldBy } from "../model/holdings";
import { at, best, sum } from "../model/list";
import { neighbours } from "../model/table";
import type { DrawnMap, Holdings, Point, Seat, Territory } from "../model/wire";
import { middleOf, type Size } from "./camera";

/** Only the largest armies are tried as the heart of a front, as a big map has thousands. */
const MOST_TRIED = 50;

/** Returns the middle of the view, of a size in the map's units, that shows the most of a seat's armies that face another side. */
export function frontOf(drawn: DrawnMap, holdings: Holdings, seat: Seat, view: Size): Point | undefined {
  const held = heldBy(holdings, seat);
  const facing = held.filter((t) => neighbours(drawn, t).some((other) => holdings.owners[other] !== seat));
  const point = (t: Territory) => at(drawn.geometry.territories, t);
  const armies = (t: Territory) => at(holdings.armies, t);
  const around = (heart: Territory) =>
    facing.filter(
      (t) =>
        Math.abs(point(t).x - point(heart).x) < view.width * 0.38 && Math.abs(point(t).y - point(heart).y) < view.height * 0.38,
    );
  const hearts = facing.toSorted((a, b) => armies(b) - armies(a)).slice(0, MOST_TRIED);
  const front = best(hearts.map(around), (group) => sum(group.map(armies)));
  return front && middleOf(front.map(point));
}
