import assert from "node:assert/strict";
import { test } from "node:test";
import { event, position } from "../../testing/samples";
import { balanceOf } from "./balance";

test("a round's balance counts the land won and lost, and the armies that came and fell", () => {
  const after = position({ owners: [0, 1, 0, 1], armies: [1, 1, 5, 1] });
  const events = [event("place", { seat: 0, amount: 3 }), event("place", { seat: 1, amount: 4 })];
  assert.deepEqual(balanceOf(position(), after, events, 0), { won: [2], lost: [1], deployed: 3, fallen: 3, armies: 6 });
});
