import assert from "node:assert/strict";
import { test } from "node:test";
import { event } from "../testing/samples";
import { after, takenBetween } from "./holdings";

test("land that goes out of sight is remembered as it last stood, and is no conquest", () => {
  const before = { owners: [0, 1], armies: [1, 5] };
  const lost = event("occupy", {
    changes: [
      [1, 1, 2],
      [1, -1, 0],
    ],
    unseen: [1],
  });
  const fogged = after(before, [lost]);
  assert.deepEqual(fogged, { owners: [0, -1], armies: [1, 0], unseen: [1], last_seen: [[1, 1, 2]] });
  assert.deepEqual(takenBetween(before, fogged), []);
  const again = after(fogged, [event("occupy", { changes: [[1, 2, 7]] })]);
  assert.deepEqual(again, { owners: [0, 2], armies: [1, 7], unseen: [], last_seen: [] });
});
