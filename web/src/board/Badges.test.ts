import assert from "node:assert/strict";
import { test } from "node:test";
import { badgeBoxes } from "./Badges";
import { counterBoxes, overlap } from "./overlap";

test("a badge stands above its counter, unless another counter is there", () => {
  const counters = [
    { x: 0, y: 0 },
    { x: 0, y: 25 },
  ];
  const boxes = [...badgeBoxes(new Map([0, 1].map((t) => [t, { text: "+1", tone: "plain" }])), counters, 10).values()];
  assert.deepEqual(
    boxes.map(({ x, y }) => [Math.sign(x), y]),
    [
      [0, -19],
      [1, 25],
    ],
  );
  assert.ok(!boxes.some((box) => counterBoxes(counters, 10).some((counter) => overlap(box, counter))));
});
