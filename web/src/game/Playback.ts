import type { Round, Standing, State, Step } from "../api/types";
import type { Scene } from "../board/scene";
import { isLogged } from "../commentary/Log";
import { type Moment, momentsOf, sceneOf } from "../commentary/moments";
import { earlierRolls } from "../commentary/rolls";
import { pace } from "../memory";
import { after, takenBetween } from "../model/holdings";
import { sum } from "../model/list";
import { HUMAN } from "../model/players";
import { isSimultaneous } from "../model/table";
import { type GameEvent, type Holdings, NOBODY, type Position, type Seat } from "../model/wire";
import type { Seen } from "../sound/cues";
import { toast } from "../ui/Toasts";

/** Whatever has happened, a player who must act is kept waiting no longer than this at the usual pace. */
const LONGEST_WAIT_MS = 24_000;
/** A player who is out learns of it no later than this. */
const LONGEST_FALL_MS = 6000;
const ROLL_MS = 130;
const ANNOUNCED: GameEvent["type"][] = ["handover", "missed", "table", "resign"];
/** A moment shorter than a frame is not worth drawing. */
const FRAME_MS = 16;

/** The game between two steps. */
interface Snapshot {
  position: Position;
  standings: Standing[];
}

const snapshotOf = ({ position, standings }: State | Step): Snapshot | undefined =>
  position && standings && { position, standings };

type Beat = { moment: Moment; ms: number; own: boolean; logged: boolean } | (Snapshot & { ms: 0 }) | { state: State; ms: 0 };

/** Shows a game's steps one after another at a pace that can be followed, however fast they were played. */
export class Playback {
  /** The last state that the showing has caught up with. */
  state?: State;
  position?: Position;
  holdings?: Holdings;
  standings: Standing[] = [];
  /** The moment being shown, if it is not the viewer's own doing. */
  watching?: Moment;
  scene: Scene = {};
  battle?: GameEvent;
  log: GameEvent[] = [];
  paused = false;
  /** Whether whatever comes is shown at once. */
  rushing = false;
  /** What the board was last seen to go through. What is skipped is not seen. */
  seen?: Seen;

  private beats: Beat[] = [];
  private timer?: number;
  /** The game after the last step queued. */
  private newest?: Snapshot;
  private haste = 1;
  private me: Seat = NOBODY;
  /** The last simultaneous round that was resolved. */
  private lastRound?: { before: Snapshot; events: GameEvent[] };
  /** Whether the showing has come to the viewer's being out. */
  private fallen = false;

  constructor(private readonly changed: () => void) {}

  get caughtUp(): boolean {
    return this.beats.length === 0 && this.timer === undefined;
  }

  get canRepeat(): boolean {
    return this.lastRound !== undefined;
  }

  add(steps: Step[], state: State) {
    this.me = state.you?.seat ?? NOBODY;
    for (const step of steps) this.queue(step, state);
    this.beats.push({ state, ms: 0 });
    this.newest = snapshotOf(state);
    const due = state.you && state.seats[state.you.seat];
    const allowed = Math.min(LONGEST_WAIT_MS, due?.deadline ? (due.deadline - state.now) / 8 : Infinity);
    const shown = sum(this.beats.map((beat) => beat.ms));
    this.haste = due?.must_act && due.player === HUMAN ? Math.min(1, allowed / shown) : 1;
    const fall = this.fallen ? -1 : this.beats.findIndex((beat) => this.isFall(beat));
    if (fall >= 0) this.haste = Math.min(1, LONGEST_FALL_MS / sum(this.beats.slice(0, fall).map((beat) => beat.ms)));
    if (due?.must_act && due.deadline) this.paused = false;
    const resigned = steps.some(({ events }) => events.some(({ type, seat }) => type === "resign" && seat === this.me));
    if (resigned && fall >= 0) return this.skip();
    if (this.timer === undefined && !this.paused) this.advance();
  }

  /** Whether a beat shows the viewer out of a game that goes on. */
  private isFall(beat: Beat): boolean {
    const position = "state" in beat ? beat.state.position : "position" in beat ? beat.position : undefined;
    return position?.seats[this.me]?.out === true && position.phase !== "over";
  }

  private queue(step: Step, state: State) {
    const before = this.newest;
    const simultaneous = isSimultaneous(state.rules);
    const me = state.you?.seat;
    const own = me !== undefined && before?.position.turn === me && state.seats[me]?.player === HUMAN;
    const beats = momentsOf(step.events, simultaneous).flatMap((moment): Beat[] => {
      // With no position to start from there is nothing to show the change against.
      if (!before) return [{ moment, ms: 0, own: true, logged: true }];
      const rolling = own ? earlierRolls(moment.lead) : [];
      return [
        ...rolling.map((lead) => ({ moment: { ...moment, lead, events: [lead] }, ms: ROLL_MS, own, logged: false })),
        { moment, ms: own && moment.lead.type !== "turn" ? 0 : moment.ms, own: own && moment.lead.type !== "turn", logged: true },
      ];
    });
    if (simultaneous && before && beats.some((beat) => beat.ms > 0)) {
      this.lastRound = { before, events: step.events };
    }
    this.beats.push(...beats);
    this.newest = snapshotOf(step);
    if (this.newest) this.beats.push({ ...this.newest, ms: 0 });
  }

  private show(beat: Beat) {
    if ("moment" in beat) {
      const { moment, own, logged } = beat;
      if (!this.holdings) return;
      if (logged && ANNOUNCED.includes(moment.lead.type)) toast(moment.caption);
      const before = this.holdings;
      this.holdings = after(before, moment.events);
      if (own || beat.ms > 0) {
        this.scene = sceneOf(moment, before, this.holdings);
        this.watching = own ? undefined : moment;
      }
      if (moment.lead.type === "turn" && this.position) this.position = { ...this.position, turn: moment.lead.seat ?? NOBODY };
      if (moment.lead.forces) this.battle = moment.lead;
      else if (!["occupy", "eliminated", "cards"].includes(moment.lead.type)) this.battle = undefined;
      return;
    }
    if ("state" in beat) this.state = beat.state;
    const snapshot = "state" in beat ? snapshotOf(beat.state) : beat;
    this.position = snapshot?.position;
    this.standings = snapshot?.standings ?? [];
    this.holdings = this.position;
  }

  /** Shows beats until one is to be looked at for a while. Nothing but the instant pace takes it past the viewer's fall. */
  private advance(skipping = this.rushing) {
    this.stop();
    const before = this.holdings;
    let [owed, taken, falls] = [0, 0, false];
    for (const beat of this.beats) {
      if (falls && !("state" in beat) && pace.get() > 0) break;
      this.show(beat);
      taken++;
      if (!this.fallen && this.isFall(beat)) [this.fallen, falls, this.haste] = [true, true, 1];
      if (!skipping && !document.hidden) owed += beat.ms * this.haste * pace.get();
      if (owed >= FRAME_MS) break;
    }
    this.note(this.beats.splice(0, taken), before, !skipping && !document.hidden);
    if (owed >= FRAME_MS) {
      if (!this.paused) this.timer = setTimeout(() => this.advance(), owed);
    } else {
      this.paused = falls && pace.get() > 0;
      this.watching = undefined;
      this.scene = skipping ? {} : { changes: this.scene.changes, taken: this.scene.taken };
    }
    this.changed();
  }

  /** Logs the beats that have been shown, and notes what was to be seen of them. */
  private note(beats: Beat[], before: Holdings | undefined, watched: boolean) {
    const moments = beats.filter((beat) => "moment" in beat);
    const lines = moments.flatMap(({ moment, logged }) => (logged ? moment.events.filter(isLogged) : []));
    if (lines.length > 0) this.log = this.log.concat(lines);
    const events = moments.flatMap(({ moment, own }) =>
      own || pace.get() > 0 || moment.lead.type === "over" ? moment.events : [],
    );
    if (!watched || !before || events.length === 0) return;
    this.seen = { events, before, after: after(before, events) };
    this.scene = { ...this.scene, taken: takenBetween(before, this.seen.after) };
  }

  skip() {
    this.advance(true);
  }

  /** Shows the next moment at once. */
  next() {
    this.advance();
  }

  setPaused(paused: boolean) {
    this.paused = paused;
    if (!paused) return this.advance();
    this.stop();
    this.changed();
  }

  /** Shows a simultaneous round again: the last, unless another is given. */
  repeat(round?: Round) {
    const again = round ? { before: round.before, events: round.resolved.events } : this.lastRound;
    if (!again || !this.state || !this.caughtUp) return;
    const beats = momentsOf(again.events, true).map((moment) => ({ moment, ms: moment.ms, own: false, logged: false }));
    this.beats = [{ ...again.before, ms: 0 }, ...beats, { state: this.state, ms: 0 }];
    [this.haste, this.rushing] = [1, false];
    this.advance();
  }

  /** Puts events from before the first step shown at the head of the log. */
  prepend(steps: Step[]) {
    this.log = [...steps.flatMap((step) => step.events).filter(isLogged), ...this.log];
    this.changed();
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
