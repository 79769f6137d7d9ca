import assert from "node:assert/strict";
import { test } from "node:test";
import { countdown, duration, percent, signed } from "./words";

test("a chance reads as 0% or 100% only if it is impossible or certain", () => {
  assert.deepEqual(
    [0, 0.004, 0.5, 0.996, 1].map((p) => percent(p)),
    ["0%", "<1%", "50%", ">99%", "100%"],
  );
  assert.deepEqual(
    [0.0004, 0.091, 0.9996].map((p) => percent(p, 1)),
    ["<0.1%", "9.1%", ">99.9%"],
  );
});

test("what rounds to zero has no minus sign", () => {
  assert.deepEqual([signed(-0.04, 1), signed(-2), signed(3)], ["+0.0", "−2", "+3"]);
});

test("times are shown in their largest units", () => {
  assert.deepEqual([-5, 247, 12_000, 190_800].map(countdown), ["0:00", "4:07", "3h 20m", "2d 5h"]);
  assert.deepEqual([90, 60, 7200, 259_200].map(duration), ["90 seconds", "1 minute", "2 hours", "3 days"]);
});
