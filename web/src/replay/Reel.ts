import type { Replay, Standing } from "../api/types";
import { isLogged } from "../commentary/Log";
import { type Moment, momentsOf } from "../commentary/moments";
import { after } from "../model/holdings";
import { at } from "../model/list";
import { isSimultaneous } from "../model/table";
import type { GameEvent, Holdings, Seat } from "../model/wire";

const KEY_EVERY = 128;

interface Frame {
  moment: Moment;
  /** The events since the frame before, with those too slight for a frame of their own. */
  events: GameEvent[];
  round: number;
  turn: Seat;
  step: number;
  standings: Standing[];
}

/** A replay as frames, of which any can be shown at once. Cursor 0 is the start, and cursor n is after n frames. */
export class Reel {
  readonly frames: Frame[] = [];
  /** The cursor at which the board stands as in each sample of the replay's series. */
  readonly samples: number[];
  /** The holdings at every so many cursors. */
  private readonly keys: Holdings[] = [];

  constructor(replay: Replay) {
    let { round, turn } = replay.start;
    let { standings } = replay;
    let slight: GameEvent[] = [];
    replay.steps.forEach((played, index) => {
      const first = this.frames.length;
      for (const moment of momentsOf(played.events, isSimultaneous(replay.rules))) {
        if (moment.lead.type === "turn") ({ round, turn } = played);
        slight.push(...moment.events);
        if (moment.ms === 0 && moment.lead.type !== "over" && moment.lead.type !== "resign") continue;
        this.frames.push({ moment, events: slight, round, turn, step: index + 1, standings });
        slight = [];
      }
      ({ round, turn } = played);
      standings = played.standings ?? standings;
      if (this.frames.length > first) at(this.frames, this.frames.length - 1).standings = standings;
    });
    this.samples = replay.series.map(({ step }, i) => (i === 0 ? 0 : this.afterStep(step)));
    let holdings: Holdings = replay.start;
    for (let cursor = 0; cursor <= this.frames.length; cursor += KEY_EVERY) {
      this.keys.push(holdings);
      holdings = after(holdings, this.between(cursor, cursor + KEY_EVERY));
    }
  }

  private between(from: number, to: number): GameEvent[] {
    return this.frames.slice(from, to).flatMap((frame) => frame.events);
  }

  holdings(cursor: number): Holdings {
    const key = Math.floor(cursor / KEY_EVERY);
    return after(at(this.keys, key), this.between(key * KEY_EVERY, cursor));
  }

  /** Returns the last lines of the log at a cursor. */
  log(cursor: number): GameEvent[] {
    return this.between(Math.max(0, cursor - 60), cursor).filter(isLogged);
  }

  /** Returns the cursor at which so many of the replay's steps have been shown. */
  afterStep(step: number): number {
    return this.frames.findLastIndex((frame) => frame.step <= step) + 1;
  }

  /** Returns how many steps lead to the position at a cursor. Within a step, that is its end or, if so wanted, its start. */
  stepAt(cursor: number, fromItsStart: boolean): number {
    const step = this.frames[cursor - 1]?.step ?? 0;
    return fromItsStart && this.frames[cursor]?.step === step ? step - 1 : step;
  }

  /** Returns the cursor that shows a step's battle, or else its end. */
  showing(step: number): number {
    return this.frames.findIndex((frame) => frame.step === step && frame.moment.lead.forces) + 1 || this.afterStep(step);
  }

  /** Returns how far along the series a cursor is: a sample's index, and the fraction of the way to the next. */
  along(cursor: number): number {
    const index = this.samples.findLastIndex((sample) => sample <= cursor);
    const [from, to] = [at(this.samples, index), this.samples[index + 1]];
    return to === undefined ? index : index + (cursor - from) / (to - from);
  }

  /** Returns the cursor at which a round is about to be played, or the end. */
  startOf(round: number): number {
    const cursor = this.frames.findIndex((frame) => frame.round >= round);
    return cursor < 0 ? this.frames.length : cursor;
  }
}
