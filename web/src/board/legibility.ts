import { clamp } from "../model/list";
import type { Geometry } from "../model/wire";

// Radii of counters, in pixels.
const [READABLE, COMFORTABLE, LARGEST] = [5.5, 10.5, 17];

/** How large a map's counters can be drawn, given how closely its territories lie. */
export function legibility({ territories, unit }: Geometry) {
  const gaps = territories
    .map((a) =>
      territories.reduce((least, b) => (a === b ? least : Math.min(least, (a.x - b.x) ** 2 + (a.y - b.y) ** 2)), Infinity),
    )
    .sort((a, b) => a - b);
  const natural = 0.82 * unit;
  // Only the tightest tenth of the counters may touch.
  const widest = clamp(0.43 * Math.sqrt(gaps[Math.floor(gaps.length / 10)] ?? 0), natural, 2 * natural);
  return {
    /** A counter's radius on the map: larger when zoomed out, so that it stays legible, and smaller when zoomed in. */
    radius: (scale: number) => Math.min(clamp(COMFORTABLE / scale, natural, widest), LARGEST / scale),
    /** The least scale at which numbers can be read. */
    readable: READABLE / widest,
    /** The least scale at which a finger can pick a territory, and arrows have room. */
    playable: (1.25 * COMFORTABLE) / widest + 0.08,
  };
}

export type Legibility = ReturnType<typeof legibility>;
