import assert from "node:assert/strict";
import { test } from "node:test";
import { event, position } from "../../testing/samples";
import { balanceOf } from "./balance";

test("a round's balance counts the land won and lost, and the armies that came and fell", () => {
  const after = position({ owners: [0, 1, 0, 1], armies: [1, 1, 5, 1] });
  const events = [event("place", { seat: 0, amount: 3 }), event("place", { seat: 1, amount: 4 })];
  assert.deepEqual(balanceOf(position(), after, events, 0), { won: [2], lost: [1], deployed: 3, fallen: 3, armies: 6 });
});

test("armies handed to a teammate have fallen for neither", () => {
  const [before, after] = [
    { owners: [0, 2], armies: [5, 1] },
    { owners: [0, 2], armies: [1, 5] },
  ];
  const events = [
    event("march", {
      seat: 0,
      from: 0,
      to: 1,
      amount: 4,
      changes: [
        [0, 0, 1],
        [1, 2, 5],
      ],
    }),
  ];
  assert.deepEqual(
    [0, 2].map((seat) => balanceOf(before, after, events, seat).fallen),
    [0, 0],
  );
});
