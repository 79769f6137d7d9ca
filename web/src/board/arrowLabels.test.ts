import assert from "node:assert/strict";
import { test } from "node:test";
import { labelBoxes } from "./arrowLabels";
import { counterBoxes } from "./overlap";

test("an arrow's label avoids counters if it can, and other labels above all", () => {
  const label = { width: 20, height: 13, places: [0, 30, 60].map((x) => ({ x, y: 0 })) };
  const boxes = labelBoxes([label, label, label, label], counterBoxes([{ x: 0, y: 0 }], 10));
  assert.deepEqual(
    boxes.map(({ x }) => x),
    [30, 60, 0, 0],
  );
});
