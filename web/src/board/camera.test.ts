import assert from "node:assert/strict";
import { test } from "node:test";
import type { Geometry } from "../model/wire";
import { confine, framing, whole, zoomed } from "./camera";

const map = { width: 1000, height: 500 } as Geometry;
const window = { width: 400, height: 400 };

test("the map cannot be zoomed out or dragged beyond its whole", () => {
  assert.deepEqual(confine({ x: -900, y: 4000, scale: 0.01 }, map, window), whole(map, window));
});

test("zooming keeps the point under the pointer", () => {
  const [before, pointer] = [
    { x: 500, y: 250, scale: 1 },
    { x: 100, y: -50 },
  ];
  const { x, y, scale } = zoomed(before, 2, pointer);
  assert.deepEqual([x + pointer.x / scale, y + pointer.y / scale], [600, 200]);
});

test("the view moves only for what is out of it", () => {
  const camera = { x: 500, y: 250, scale: 1 };
  assert.deepEqual(framing(camera, [{ x: 520, y: 200 }], window, 1), camera);
  assert.deepEqual(framing(camera, [{ x: 900, y: 200 }], window, 1), { ...camera, x: 900 });
});
