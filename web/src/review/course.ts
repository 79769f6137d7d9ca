// A review's turns, laid along a replay.
import type { Highlight, Review, ReviewedTurn } from "../api/coach";
import type { Replay } from "../api/types";
import { at } from "../model/list";
import { NOBODY } from "../model/wire";
import { signed } from "../model/words";

/** The start of a turn or of a simultaneous round, or the end of the game. */
export interface Stop {
  chances: number[];
  /** How many of the replay's steps lead to it. */
  step: number;
  /** The turns that begin here: one, each seat's in a round, or none at the end. */
  turns: ReviewedTurn[];
}

export function courseOf(review: Review, replay: Pick<Replay, "steps">): Stop[] {
  const starts = new Map<string, number>();
  replay.steps.forEach(({ round, events }, index) => {
    for (const { type, seat = NOBODY } of events) {
      if (type === "turn" || type === "round") starts.set(`${round}:${type === "turn" ? seat : NOBODY}`, index + 1);
    }
  });
  const byRound = review.mode === "simultaneous";
  const stops: Stop[] = [];
  for (const turn of review.turns) {
    const last = stops.at(-1);
    if (byRound && last && at(last.turns, 0).round === turn.round) last.turns.push(turn);
    else
      stops.push({
        chances: turn.chances,
        step: starts.get(`${turn.round}:${byRound ? NOBODY : turn.seat}`) ?? 0,
        turns: [turn],
      });
  }
  return [...stops, { chances: review.final, step: replay.steps.length, turns: [] }];
}

/** Returns the stop at which a highlighted turn begins. */
export const stopOf = (course: Stop[], review: Review, { turn }: Highlight): number =>
  course.findIndex(({ turns }) => turns.includes(at(review.turns, turn)));

/** Shows a change of chance in percentage points. */
export const points = (change: number): string => signed(100 * change, 1);
