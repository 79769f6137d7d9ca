import type { Point } from "../model/wire";

/** A rectangle about its middle. */
export interface Box extends Point {
  width: number;
  height: number;
}

export const overlap = (a: Box, b: Box): boolean =>
  Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;

/** Returns where each counter lies. */
export const counterBoxes = (counters: Point[], radius: number): Box[] =>
  counters.map(({ x, y }) => ({ x, y, width: 2 * radius, height: 2 * radius }));
