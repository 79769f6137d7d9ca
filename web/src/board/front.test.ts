import assert from "node:assert/strict";
import { test } from "node:test";
import type { DrawnMap } from "../model/wire";
import { frontOf } from "./front";

test("the front is where the most armies face an enemy, not where the most stand idle", () => {
  const drawn = {
    map: { territories: [[1], [0, 2], [1, 3], [2]].map((neighbours) => ({ neighbours })) },
    geometry: { territories: [0, 300, 600, 900].map((x) => ({ x, y: 50 })) },
  } as DrawnMap;
  const front = frontOf(drawn, { owners: [0, 0, 1, 0], armies: [50, 2, 1, 6] }, 0, { width: 400, height: 400 });
  assert.deepEqual(front, { x: 900, y: 50 });
});
