import assert from "node:assert/strict";
import { test } from "node:test";
import { NOBODY } from "../model/wire";
import { event, position } from "../testing/samples";
import { cuesOf } from "./cues";

const battle = event("battle", { forces: [], rolls: [{ attack: [6], defence: [1] }] });
const taken = { before: position(), after: position({ owners: [0, 0, 0, 1] }) };

test("a conquest sounds as a gain to the winner, a loss to the loser, and dice to the rest", () => {
  const heard = [0, 1, 2, NOBODY].map((seat) => cuesOf({ ...taken, events: [battle] }, seat));
  assert.deepEqual(heard, [["dice", "conquest"], ["dice", "loss"], ["dice"], ["dice"]]);
});

test("only the winner hears the fanfare", () => {
  const events = [event("eliminated", { seat: 1 }), event("over", { seat: 0 })];
  assert.deepEqual(
    [0, 1].map((seat) => cuesOf({ ...taken, events }, seat)),
    [
      ["elimination", "victory"],
      ["elimination", "ending"],
    ],
  );
});
