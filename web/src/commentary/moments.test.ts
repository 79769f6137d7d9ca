import assert from "node:assert/strict";
import { test } from "node:test";
import { event } from "../testing/samples";
import { momentsOf } from "./moments";
import { earlierRolls } from "./rolls";

test("a round shows all marches at once, and then each fight among the columns that are left", () => {
  const forces = [
    { seat: 0, armies: 4, survivors: 2 },
    { seat: 1, armies: 2, survivors: 0 },
  ];
  const moments = momentsOf(
    [
      event("place", { seat: 0, to: 0, amount: 3 }),
      event("place", { seat: 1, to: 2, amount: 3 }),
      event("march", { seat: 0, from: 0, to: 2, amount: 4 }),
      event("march", { seat: 1, from: 2, to: 0, amount: 2 }),
      event("clash", { from: 0, to: 2, forces }),
      event("battle", { to: 2 }),
    ],
    true,
  );
  assert.deepEqual(
    moments.map(({ caption }) => caption),
    ["New armies are deployed.", "2 columns march out.", "clash", "battle"],
  );
  assert.deepEqual(
    moments.at(-1)?.arrows.map(({ seat, label }) => [seat, label]),
    [[0, "2"]],
  );
});

test("a blitz is shown as it stood after its earlier rolls", () => {
  const roll = { attack: [6, 5, 1], defence: [4, 4] };
  const battle = event("battle", {
    from: 0,
    to: 2,
    rolls: [roll, roll, roll],
    losses: [
      [2, 0],
      [1, 1],
      [0, 2],
    ],
    forces: [
      { seat: 0, armies: 8, survivors: 5 },
      { seat: 1, armies: 3, survivors: 0 },
    ],
    changes: [
      [0, 0, 6],
      [2, 0, 0],
    ],
  });
  assert.deepEqual(
    earlierRolls(battle).map(({ changes }) => changes),
    [
      [
        [0, 0, 7],
        [2, 1, 3],
      ],
      [
        [0, 0, 6],
        [2, 1, 2],
      ],
    ],
  );
});
