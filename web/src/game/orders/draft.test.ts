import assert from "node:assert/strict";
import { test } from "node:test";
import type { Order } from "../../model/wire";
import { position } from "../../testing/samples";
import type { Turn } from "../moves/move";
import { columnsOf, mostFor, resized, staying, withDeployment, withNewColumn } from "./draft";

const turn = { position: position({ armies: [10, 2, 3, 2] }), you: { seat: 0, spare: [9, 1, 0, 0] } } as Turn;
const sizes = (draft: Order[] = []) => Object.fromEntries(columnsOf(draft).map(({ to, armies }) => [to, armies]));
const drawn = (...targets: number[]) => targets.reduce<Order[]>((draft, to) => withNewColumn(turn, draft, 0, to) ?? [], []);

test("a new column takes what is spare, or else an equal share", () => {
  assert.deepEqual(sizes(drawn(1)), { 1: 9 });
  assert.deepEqual(sizes(drawn(1, 2)), { 1: 5, 2: 4 });
  assert.deepEqual(sizes(drawn(1, 2, 3)), { 1: 3, 2: 3, 3: 3 });
  assert.deepEqual(sizes(withNewColumn(turn, resized(turn, drawn(1), 0, 1, 7), 0, 2)), { 1: 7, 2: 2 });
  assert.equal(withNewColumn(turn, [{ type: "send", from: 1, to: 2, armies: 1 }], 1, 3), undefined);
});

test("a column grows from home first, and then from its siblings, which keep one each", () => {
  const draft = resized(turn, drawn(1, 2), 0, 2, 2);
  assert.equal(staying(turn, draft, 0), 3);
  assert.deepEqual(sizes(resized(turn, draft, 0, 2, 4)), { 1: 5, 2: 4 });
  assert.equal(mostFor(turn, draft, 0, 2), 8);
  assert.deepEqual(sizes(resized(turn, draft, 0, 2, 8)), { 1: 1, 2: 8 });
  assert.deepEqual(sizes(draft), { 1: 5, 2: 2 });
});

test("taking a deployment back cuts the column that it paid for", () => {
  const draft = withNewColumn(turn, withDeployment(turn, [], 0, 3), 0, 2) ?? [];
  assert.deepEqual([sizes(draft), sizes(withDeployment(turn, draft, 0, 1))], [{ 2: 12 }, { 2: 10 }]);
});
