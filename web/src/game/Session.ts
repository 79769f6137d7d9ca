import { type GameApi, gameApi, Refusal } from "../api/client";
import { follow } from "../api/follow";
import type { Message, State } from "../api/types";
import { lastSeen } from "../memory";
import type { Action } from "../model/wire";
import { toast } from "../ui/Toasts";
import { Playback } from "./Playback";

/** The most steps that a player who comes back is shown. */
const MOST_MISSED = 1500;

/** One viewer's connection to one game. */
export class Session {
  readonly api: GameApi;
  readonly playback: Playback;
  /** The newest state, which the playback may not have reached. */
  latest?: State;
  messages: Message[] = [];
  connected = true;
  error?: Error;
  /** The version of the first step in the log. */
  logStart = 1;

  private serverAhead = 0;
  /** The version that the viewer's last move led to; infinite while that is on its way. */
  private awaited = 0;
  private unfollow = () => {};
  private closed = false;

  constructor(
    readonly id: string,
    readonly secret: string | undefined,
    private readonly changed: () => void,
  ) {
    this.api = gameApi(id, secret);
    this.playback = new Playback(() => {
      const version = this.playback.state?.version;
      if (version && version !== lastSeen.get()[id]) lastSeen.set({ ...lastSeen.get(), [id]: version });
      changed();
    });
  }

  /** Whether the board shows the game as it is, so that a move may be made on it. */
  get ready(): boolean {
    return this.playback.caughtUp && (this.playback.state?.version ?? 0) >= this.awaited;
  }

  /** Returns the time by the server's clock. */
  now(): number {
    return Date.now() + this.serverAhead;
  }

  async open() {
    const failed = (error: Error) => {
      this.error = error;
      this.changed();
    };
    const state = await this.api.state().catch(failed);
    if (!state || this.closed) return;
    this.note(state);
    const seen = Math.min(state.version, lastSeen.get()[this.id] ?? state.version);
    // The first step gives the position from which the others are shown.
    this.logStart = Math.max(1, state.version - seen > MOST_MISSED ? state.version : seen);
    this.unfollow = follow(this.api, this.logStart - 1, {
      advanced: (steps, state) => {
        this.note(state);
        this.playback.add(steps, state);
      },
      polled: (state) => this.note(state),
      heard: (message) => {
        this.messages = [...this.messages, message];
        this.changed();
      },
      connected: (is) => {
        this.connected = is;
        this.changed();
      },
      failed,
    });
    await this.loadEarlier().catch(toast);
  }

  close() {
    this.closed = true;
    this.unfollow();
    this.playback.stop();
  }

  private note(state: State) {
    this.latest = state;
    this.serverAhead = state.now - Date.now();
    this.changed();
  }

  async loadEarlier() {
    if (this.logStart <= 1) return;
    const { steps } = await this.api.log(this.logStart);
    this.logStart = steps[0]?.version ?? 1;
    this.playback.prepend(steps);
  }

  /** Sends actions, and returns the state that they led to, or nothing after saying why they were refused. */
  async send(actions: Action[], version = this.playback.state?.version ?? 0): Promise<State | undefined> {
    try {
      return (await this.api.play(version, actions)).state;
    } catch (error) {
      toast(error instanceof Refusal && error.code === "stale" ? new Error("Too late: the game had moved on.") : error);
      return undefined;
    }
  }

  /** Makes a move, unless the last is still on its way or being shown: a double click is one move. */
  async play(actions: Action[]) {
    if (!this.ready) return;
    this.awaited = Infinity;
    this.changed();
    this.awaited = (await this.send(actions))?.version ?? 0;
    this.changed();
  }
}
