import assert from "node:assert/strict";
import { test } from "node:test";
import type { Position } from "../model/wire";
import { position } from "../testing/samples";
import { lessonFor, type Situation } from "./lessons";

const map = {
  continents: [
    { name: "North", bonus: 2 },
    { name: "South", bonus: 5 },
  ],
  territories: [0, 1, 0, 1, 1].map((continent) => ({ continent })),
};

const situation = (fields: Partial<Position>, choices: { type: string }[] = []) =>
  ({
    table: { map, rules: { combat: "dice" } },
    position: position(fields),
    you: { seat: 0, choices, targets: [{}] },
    aimed: false,
  }) as unknown as Situation;

const holding = (cards: number[]) => [{ out: false, cards, hidden_cards: 0 }];

test("cards are explained as the first is held, as they make a set, and as they must be traded", () => {
  const seen = ["place"];
  assert.equal(lessonFor(situation({ phase: "place" }), seen), undefined);
  assert.equal(lessonFor(situation({ phase: "place", seats: holding([1]) }), seen)?.id, "cards");
  assert.equal(lessonFor(situation({ phase: "place", seats: holding([1, 2, 3]) }, [{ type: "trade" }]), seen)?.id, "trade");
  assert.equal(lessonFor(situation({ phase: "trade" }), seen)?.id, "forced");
});

test("the lesson on continents names the one that is nearest to being held", () => {
  const now = situation({ round: 2 });
  assert.match(lessonFor(now, ["stay"])?.text(now) ?? "", /1 of the 2 territories of North, which pays 2 armies/);
});

test("a lesson stays while it is read, and does not come again", () => {
  const now = situation({ phase: "occupy" });
  const lesson = lessonFor(now, []);
  assert.equal(lessonFor(now, ["occupy"], lesson)?.id, "occupy");
  assert.equal(lessonFor(now, ["occupy"]), undefined);
});

test("a variant is explained to a player who knows the classic game, and only where it is played", () => {
  const [classic, fog] = [situation({ phase: "place" }), situation({ phase: "place" })];
  fog.table.rules.fog = "on";
  assert.equal(lessonFor(classic, ["place"]), undefined);
  assert.equal(lessonFor(fog, ["place"])?.id, "fog");
});

test("no tip speaks of one last move where there may be many", () => {
  const now = situation({ phase: "fortify" });
  now.table.rules.fortify = "unlimited";
  assert.equal(lessonFor(now, [])?.id, "unlimited");
  assert.equal(lessonFor(now, ["unlimited"]), undefined);
});
