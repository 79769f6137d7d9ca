import assert from "node:assert/strict";
import { test } from "node:test";
import type { Step } from "../api/types";
import { range } from "../model/list";
import { event, position, state } from "../testing/samples";
import { Playback } from "./Playback";

/** The bot places one army at a time on territory 2, which begins with 3. */
const placings = (n: number): Step[] =>
  range(n).map((i) => ({
    version: i + 2,
    events: [event("place", { seat: 1, to: 2, amount: 1, changes: [[2, 1, 4 + i]] })],
    position: position({ turn: 1, armies: [5, 1, 4 + i, 2] }),
    standings: state().standings,
  }));

function watch(steps: Step[], due = false): Playback {
  const playback = new Playback(() => {});
  playback.add([], state({ position: position({ turn: 1 }) }));
  const last = state({ position: steps.at(-1)?.position, version: steps.length + 1 });
  playback.add(steps, { ...last, seats: last.seats.map((seat) => ({ ...seat, must_act: due && seat.person })) });
  return playback;
}

test("others' moves are shown one at a time, and can be paused and skipped", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const playback = watch(placings(5));
  assert.equal(playback.holdings?.armies[2], 4);
  t.mock.timers.tick(260);
  assert.equal(playback.holdings?.armies[2], 5);
  playback.setPaused(true);
  t.mock.timers.tick(10_000);
  assert.deepEqual([playback.holdings?.armies[2], playback.caughtUp], [5, false]);
  playback.skip();
  assert.deepEqual([playback.holdings?.armies[2], playback.caughtUp, playback.log.length], [8, true, 5]);
});

test("a player who must act waits under half a minute, however much has happened", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const playback = watch(placings(500), true);
  for (let ms = 0; ms < 30_000; ms += 10) t.mock.timers.tick(10);
  assert.ok(playback.caughtUp);
});

/** The same steps, with the viewer out from one of them on. */
const fallingAt = (fall: number, steps: Step[]): Step[] =>
  steps.map((step, i) => ({
    ...step,
    position: position({ ...step.position, seats: position().seats.map((seat, s) => ({ ...seat, out: s === 0 && i >= fall })) }),
  }));

test("the showing hurries to the viewer's fall and waits there, even when it is skipped", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [waited, skipped] = [watch(fallingAt(99, placings(500))), watch(fallingAt(99, placings(500)))];
  skipped.skip();
  for (let ms = 0; ms < 8000; ms += 10) t.mock.timers.tick(10);
  for (const playback of [waited, skipped]) assert.deepEqual([playback.holdings?.armies[2], playback.paused], [103, true]);
  waited.skip();
  assert.ok(waited.caughtUp);
});
