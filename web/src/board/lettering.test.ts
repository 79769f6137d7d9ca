import assert from "node:assert/strict";
import { test } from "node:test";
import type { DrawnMap, Point } from "../model/wire";
import { setCaptions } from "./lettering";

/** Returns where the name of a territory at the origin goes, given other counters and a continent's title. */
function placed(counters: Point[], title?: Point) {
  const territories = [{ x: 0, y: 0 }, ...counters];
  const drawn = {
    map: { territories: territories.map(() => ({ name: "Bengal" })), continents: [{ name: "South Asia", bonus: 4 }] },
    geometry: { territories, continents: [title ? { ...title, size: 10 } : { x: 0, y: 0, size: 0 }] },
  } as DrawnMap;
  const [caption] = setCaptions(drawn, 10, 10);
  return caption && [Math.sign(caption.x), Math.sign(caption.y)];
}

test("a name stands under its counter, and slides clear of another's ring", () => {
  assert.deepEqual(placed([]), [0, 1]);
  assert.deepEqual(placed([{ x: 27, y: 20 }]), [-1, 1]);
});

test("a name never covers a continent's title", () => {
  assert.deepEqual(placed([], { x: 0, y: 20 }), [0, -1]);
  assert.equal(placed([{ x: 0, y: -25 }], { x: 0, y: 20 }), undefined);
});
