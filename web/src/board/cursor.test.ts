import assert from "node:assert/strict";
import { test } from "node:test";
import type { Geometry } from "../model/wire";
import { cycle, steer } from "./cursor";

test("an arrow key prefers what lies straight ahead, and stays at the edge", () => {
  const geometry = {
    territories: [
      { x: 0, y: 0 },
      { x: 10, y: 30 },
      { x: 40, y: 0 },
    ],
  } as Geometry;
  assert.deepEqual(
    ["ArrowRight", "ArrowDown", "ArrowLeft", "x"].map((key) => steer(geometry, 0, key)),
    [2, 1, 0, undefined],
  );
});

test("the choices are gone through in a ring", () => {
  assert.deepEqual([cycle([10, 2, 7], 7, false), cycle([10, 2, 7], 10, false), cycle([10, 2, 7], 2, true)], [10, 2, 10]);
});
