export interface Scale {
  /** Round values, from the lowest to the highest. */
  ticks: number[];
  /** Returns where a value lies, from 0 to 1. One beyond the ends lies at the nearer. */
  at: (value: number) => number;
}

/** Returns a scale of ratings that holds the values in at most so many steps. */
export function scaleOf(values: number[], mostSteps: number): Scale {
  const [least, most] = values.length
    ? [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))]
    : [0, 0];
  const ends = (step: number) => [Math.floor(least / step), Math.floor(most / step) + 1] as const;
  const step = [50, 100, 200, 250, 500, 1000].find((size) => ends(size)[1] - ends(size)[0] <= mostSteps) ?? 2000;
  const [first, last] = ends(step);
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step),
    at: (value) => Math.min(1, Math.max(0, (value / step - first) / (last - first))),
  };
}

/** Returns the part of an interval that a scale should hold: one very uncertain rating must not squeeze all the others. */
export const endsOf = (p: { rating: number; rating_low: number; rating_high: number }): number[] => [
  Math.max(p.rating_low, p.rating - 250),
  Math.min(p.rating_high, p.rating + 250),
];

export const points = (rating: number): string => String(Math.round(rating));

/** Moves heights, which are in order, apart until each has a line to itself above the floor. */
export function apart(heights: number[], floor: number, line: number): number[] {
  const down: number[] = [];
  for (const height of heights) down.push(Math.max(height, (down.at(-1) ?? -Infinity) + line));
  return down.map((height, i) => Math.min(height, floor - line * (down.length - 1 - i)));
}
