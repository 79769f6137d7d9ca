import { at } from "../model/list";
import type { Geometry, Territory } from "../model/wire";
import type { Scene } from "./scene";

/** Places within this share of the map's width are shown close up on a small screen. */
const LOCAL = 0.28;

/** Brings all of some places into view: close up if they lie near each other, and otherwise from as far as they need. */
export function shownTogether(geometry: Geometry, places: Territory[]): Pick<Scene, "follow" | "closely" | "survey"> {
  if (places.length === 0) return {};
  const spread = (axis: "x" | "y") => {
    const values = places.map((t) => at(geometry.territories, t)[axis]);
    return Math.max(...values) - Math.min(...values);
  };
  const local = Math.max(spread("x"), spread("y")) < geometry.width * LOCAL;
  return { follow: places, closely: local, survey: local ? undefined : places };
}
