import type { Standing, State, Step } from "../api/types";
import type { Scene } from "../board/scene";
import { isLogged } from "../commentary/Log";
import { type Moment, momentsOf, sceneOf } from "../commentary/moments";
import { earlierRolls } from "../commentary/rolls";
import { pace } from "../memory";
import { after } from "../model/holdings";
import { sum } from "../model/list";
import { HUMAN } from "../model/players";
import { isSimultaneous } from "../model/table";
import { type GameEvent, type Holdings, NOBODY, type Position } from "../model/wire";
import { toast } from "../ui/Toasts";

/** Whatever has happened, a player who must act is kept waiting no longer than this at the usual pace. */
const LONGEST_WAIT_MS = 24_000;
const ROLL_MS = 130;
const ANNOUNCED: GameEvent["type"][] = ["handover", "missed", "resign"];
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

  private beats: Beat[] = [];
  private timer?: number;
  /** The game after the last step queued. */
  private newest?: Snapshot;
  private haste = 1;
  /** The last simultaneous round that was resolved, from the position before it. */
  private lastRound?: Beat[];

  constructor(private readonly changed: () => void) {}

  get caughtUp(): boolean {
    return this.beats.length === 0 && this.timer === undefined;
  }

  get canRepeat(): boolean {
    return this.lastRound !== undefined;
  }

  add(steps: Step[], state: State) {
    for (const step of steps) this.queue(step, state);
    this.beats.push({ state, ms: 0 });
    this.newest = snapshotOf(state);
    const due = state.you && state.seats[state.you.seat];
    const allowed = Math.min(LONGEST_WAIT_MS, due?.deadline ? (due.deadline - state.now) / 8 : Infinity);
    const shown = sum(this.beats.map((beat) => beat.ms));
    this.haste = due?.must_act && due.player === HUMAN ? Math.min(1, allowed / shown) : 1;
    if (due?.must_act && due.deadline) this.paused = false;
    if (this.timer === undefined && !this.paused) this.advance();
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
      this.lastRound = [{ ...before, ms: 0 }, ...beats.map((beat) => ({ ...beat, logged: false }))];
    }
    this.beats.push(...beats);
    this.newest = snapshotOf(step);
    if (this.newest) this.beats.push({ ...this.newest, ms: 0 });
  }

  private show(beat: Beat) {
    if ("moment" in beat) {
      const { moment, own, logged } = beat;
      if (logged) this.log = [...this.log, ...moment.events.filter(isLogged)];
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

  private advance(skipping = false) {
    this.stop();
    let [owed, taken] = [0, 0];
    for (const beat of this.beats) {
      this.show(beat);
      taken++;
      if (!skipping && !document.hidden) owed += beat.ms * this.haste * pace.get();
      if (owed >= FRAME_MS) break;
    }
    this.beats.splice(0, taken);
    if (owed >= FRAME_MS) {
      if (!this.paused) this.timer = setTimeout(() => this.advance(), owed);
    } else {
      this.paused = false;
      this.watching = undefined;
      this.scene = skipping ? {} : { changes: this.scene.changes };
    }
    this.changed();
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

  /** Shows the last simultaneous round again. */
  repeat() {
    if (!this.lastRound || !this.state || !this.caughtUp) return;
    this.beats = [...this.lastRound, { state: this.state, ms: 0 }];
    this.haste = 1;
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
