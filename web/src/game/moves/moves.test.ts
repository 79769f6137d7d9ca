import assert from "node:assert/strict";
import { test } from "node:test";
import type { You } from "../../api/types";
import type { Table } from "../../model/table";
import type { Action } from "../../model/wire";
import { position } from "../../testing/samples";
import { adviceInWords, adviceOnTheMap } from "./advice";
import { type Blitz, nextOfBlitz } from "./blitz";
import { fitted, placedBy, spellOf } from "./placement";
import { decisionOf } from "./work";

const table = {
  me: 0,
  map: { territories: ["Ash", "Birch", "Cedar", "Elm"].map((name) => ({ name })) },
  geometry: { width: 1000, territories: [0, 100, 500, 900].map((x) => ({ x, y: 0 })) },
} as Table;
const blitz: Blitz = { type: "attack", from: 0, to: 2, stop_at: 1 };

const facing = (spare: number, chooses: boolean) =>
  ({
    targets: [{ from: 0, to: 2, spare, chooses }],
    choices: [
      { type: "attack", from: 0, to: [2], dice: { min: 1, max: Math.min(3, spare) }, stop_at: { min: 0, max: spare - 1 } },
    ],
  }) as You;

test("a blitz goes roll by roll while the defender chooses, and ends at its stop", () => {
  assert.deepEqual(nextOfBlitz(facing(5, true), blitz), { type: "attack", from: 0, to: 2, dice: 3 });
  assert.deepEqual(nextOfBlitz(facing(2, true), blitz), { type: "attack", from: 0, to: 2, dice: 2 });
  assert.deepEqual(nextOfBlitz(facing(5, false), blitz), blitz);
  assert.equal(nextOfBlitz(facing(1, true), blitz), undefined);
  assert.equal(nextOfBlitz({ ...facing(5, true), choices: [] }, blitz), undefined);
});

test("a hint is told and drawn whole", () => {
  const places = [0, 1, 0].map((to): Action => ({ type: "place", to, armies: 2 }));
  assert.equal(adviceInWords(table, places), "Place 4 on Ash and 2 on Birch.");
  assert.deepEqual(adviceOnTheMap(table, position(), places).holdings?.armies, [9, 3, 3, 2]);
  assert.equal(adviceInWords(table, [blitz]), "Blitz Cedar until it falls or you are down to 1 attacker.");
  const taken = position({ armies: [5, 1, 0, 2], battle: { from: 0, to: 2, dice: 2 } });
  assert.deepEqual(adviceOnTheMap(table, taken, [{ type: "occupy", armies: 3 }]).holdings?.armies, [2, 1, 3, 2]);
});

test("a small screen shows all of a hint whose parts lie far apart", () => {
  const placing = (...lands: number[]) =>
    adviceOnTheMap(
      table,
      position(),
      lands.map((to): Action => ({ type: "place", to, armies: 1 })),
    );
  assert.deepEqual(placing(0, 3).survey, [0, 3]);
  assert.deepEqual([placing(0, 1).survey, placing(0, 1).closely], [undefined, true]);
});

test("placements outlast a trade, but not the turn or a conquest", () => {
  const spell = spellOf(position({ to_place: 3 }), 0);
  assert.equal(spellOf(position({ to_place: 7, sets_traded: 1, armies: [7, 1, 3, 2] }), 0), spell);
  assert.notEqual(spellOf(position({ round: 2 }), 0), spell);
  assert.notEqual(spellOf(position({ owners: [0, 0, 0, 1] }), 0), spell);
});

test("kept placements are cut back to what may be placed", () => {
  assert.deepEqual(
    [
      ...placedBy(
        fitted(
          [
            [0, 2],
            [3, 1],
            [1, 1],
            [0, -1],
            [1, 4],
          ],
          [0, 1],
          3,
        ),
      ),
    ],
    [
      [0, 1],
      [1, 1],
    ],
  );
});

test("a decision outlasts another seat's setting, but not a roll", () => {
  const seats = position().seats.map((seat) => ({ ...seat, defends_most: true }));
  assert.equal(decisionOf(position({ seats })), decisionOf(position()));
  assert.notEqual(decisionOf(position({ armies: [4, 1, 2, 2] })), decisionOf(position()));
});
