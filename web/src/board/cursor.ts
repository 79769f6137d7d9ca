import { at, best, range } from "../model/list";
import type { Geometry, Territory } from "../model/wire";

const DIRECTIONS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Returns where an arrow key leads from a territory, or undefined for any other key. */
export function steer(geometry: Geometry, from: Territory, key: string): Territory | undefined {
  const direction = DIRECTIONS[key];
  if (!direction) return undefined;
  const here = at(geometry.territories, from);
  const nearest = best(range(geometry.territories.length), (t) => {
    const [dx, dy] = [at(geometry.territories, t).x - here.x, at(geometry.territories, t).y - here.y];
    const ahead = dx * direction[0] + dy * direction[1];
    return ahead > 0 ? -ahead - 2 * Math.abs(dx * direction[1] - dy * direction[0]) : -Infinity;
  });
  return nearest ?? from;
}

/** Returns the choice after a territory, or before it, going round. */
export function cycle(choices: Territory[], from: Territory, backwards: boolean): Territory | undefined {
  const sorted = choices.toSorted((a, b) => a - b);
  return backwards ? (sorted.findLast((t) => t < from) ?? sorted.at(-1)) : (sorted.find((t) => t > from) ?? sorted[0]);
}
