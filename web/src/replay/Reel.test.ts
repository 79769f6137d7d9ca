import assert from "node:assert/strict";
import { test } from "node:test";
import type { Replay } from "../api/types";
import { range } from "../model/list";
import { event, position, state } from "../testing/samples";
import { Reel } from "./Reel";

test("any frame of a long replay shows the board as it stood", () => {
  const steps = range(300).map((i) => ({ round: 1, turn: 0, events: [event("place", { to: 0, changes: [[0, 0, 6 + i]] })] }));
  const reel = new Reel({ rules: state().rules, start: position(), steps, series: [] as Replay["series"] } as Replay);
  assert.deepEqual(
    [0, 1, 127, 128, 129, 300].map((cursor) => reel.holdings(cursor).armies[0]),
    [5, 6, 132, 133, 134, 305],
  );
});
