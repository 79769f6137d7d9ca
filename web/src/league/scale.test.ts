import assert from "node:assert/strict";
import { test } from "node:test";
import { apart, scaleOf } from "./scale";

test("a scale holds its values in round steps, and keeps others at its ends", () => {
  const scale = scaleOf([1180, 1510, 1790], 6);
  assert.deepEqual(scale.ticks, [1000, 1200, 1400, 1600, 1800]);
  assert.deepEqual([900, 1400, 2500].map(scale.at), [0, 0.5, 1]);
  assert.deepEqual(scaleOf([1500], 6).ticks, [1500, 1550]);
});

test("labels are moved apart and stay above the floor", () => {
  assert.deepEqual(apart([10, 12, 90, 99], 100, 15), [10, 25, 85, 100]);
});
