import { at } from "../model/list";
import type { Point } from "../model/wire";
import { type Box, overlap } from "./overlap";

/** A label's size, and where it may stand, the best place first. */
export interface Label {
  width: number;
  height: number;
  places: Point[];
}

/** Puts each label at its first place that is clear of the obstacles and the other labels, or failing that of the labels. */
export function labelBoxes(labels: Label[], obstacles: Box[]): Box[] {
  const boxes: Box[] = [];
  const clearOf = (others: Box[]) => (box: Box) => !others.some((other) => overlap(box, other));
  for (const { width, height, places } of labels) {
    const all = places.map(({ x, y }) => ({ x, y, width, height }));
    const apart = all.filter(clearOf(boxes));
    boxes.push(apart.find(clearOf(obstacles)) ?? apart[0] ?? at(all, 0));
  }
  return boxes;
}
