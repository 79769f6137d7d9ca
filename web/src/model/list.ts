/** Returns the item at an index that is known to be in range. */
export function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`no item ${index} among ${items.length}`);
  return item;
}

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

export const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** Returns the first of the items with the highest score. */
export function best<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let found: T | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value > highest) [found, highest] = [item, value];
  }
  return found;
}
