import assert from "node:assert/strict";
import { test } from "node:test";
import type { Study } from "../api/coach";
import type { GameMap } from "../model/wire";
import { position } from "../testing/samples";
import { extended, type History, logOf } from "./history";
import { packed, unpacked } from "./link";
import { nextStep } from "./plan";
import { reseated, withCard, withColour, withPlayer, withSeat, withSymbol } from "./study";

const COLOURS = ["Orange", "Blue", "Yellow"];
const study: Study = { map: "m", rules: {}, names: ["Ann", "Blue"], position: position({ turn: 1, owners: [0, 8, 1, 1] }) };
const map = { cards: [0, 1, 2].map((territory) => ({ symbol: "infantry", territory })) } as GameMap;

test("players who change places keep their land, colour, turn and quarry", () => {
  const { names, colours, position } = reseated(withSeat(study, 0, { mission: { destroy: 1 } }), [1, 0]);
  assert.deepEqual([names, colours, position.owners, position.turn], [["Blue", "Ann"], [1, 0], [1, 8, 0, 0], 0]);
  assert.equal(position.seats[1]?.mission?.destroy, 0);
});

test("a removed player's land is emptied, and the turn passes on", () => {
  const { names, position } = reseated(withPlayer(study, COLOURS), [0, 2]);
  assert.deepEqual(
    [names, position.owners, position.armies],
    [
      ["Ann", "Yellow"],
      [0, 8, -1, -1],
      [5, 1, 0, 0],
    ],
  );
  assert.deepEqual([position.turn, position.phase], [0, "start"]);
});

test("two players exchange colours, and only one who is called by theirs is renamed", () => {
  const { names, colours } = withColour(study, 0, 1, COLOURS);
  assert.deepEqual(
    [names, colours],
    [
      ["Ann", "Orange"],
      [1, 0],
    ],
  );
});

test("naming a card that stands in for another's symbol leaves that hand as large as it was", () => {
  const before = withSeat(withSymbol(study, map, 1, "infantry"), 1, { hidden_cards: 2 });
  const { position, by_symbol } = withCard(withSeat(before, 0, { hidden_cards: 1 }), map, 0, 0);
  assert.deepEqual(
    position.seats.map(({ cards, hidden_cards }) => [cards, hidden_cards]),
    [
      [[0], 0],
      [[1], 2],
    ],
  );
  assert.deepEqual(by_symbol, [1]);
});

test("changes on one topic are one step of the history, but never replace what an undo has come back to", () => {
  let past: History = { entries: [], at: -1 };
  for (const topic of [undefined, "name", "name", "round"]) past = extended(past, { study, topic });
  assert.equal(past.entries.length, 3);
  assert.equal(extended({ ...past, at: 1 }, { study, topic: "name" }).at, 2);
  for (let i = 0; i < 400; i++) past = extended(past, { study, events: [{ type: "turn", text: "" }] });
  assert.deepEqual([past.at, logOf({ ...past, at: 9 }).length], [299, 10]);
});

test("a plan's next step is all its placing, and never two attacks", () => {
  const [place, attack] = [
    { type: "place", to: 0, armies: 1 },
    { type: "attack", from: 0, to: 2, stop_at: 0 },
  ] as const;
  assert.deepEqual(nextStep([place, place, attack]), [place, place]);
  assert.deepEqual(nextStep([attack, attack]), [attack]);
});

test("a link carries a file without its comments, and one that is cut short is refused", async () => {
  const code = await packed("players: Zoë, 李\n\n# Asia\nSiam: 李 3\n");
  assert.match(code, /^[\w-]+$/);
  assert.equal(await (await unpacked(code)).text(), "players: Zoë, 李\nSiam: 李 3\n");
  await assert.rejects(unpacked(code.slice(0, -8)), /cut short/);
});
