import { type GameApi, gameApi, Refusal } from "../api/client";
import { follow } from "../api/follow";
import type { Message, State } from "../api/types";
import { lastSeen } from "../memory";
import type { Action } from "../model/wire";
import { capital } from "../model/words";
import { toast } from "../ui/Toasts";
import { Playback } from "./Playback";

/** The most steps that a player who comes back is shown. */
const MOST_MISSED = 1500;
/** A request that takes longer than this is said to be waiting. */
const SLOW_MS = 1500;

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
  /** Whether the server has gone back to an earlier version. The session is then of no further use. */
  rewound = false;

  private serverAhead = 0;
  /** The version that the viewer's last move led to; infinite while that is on its way. */
  private awaited = 0;
  /** The highest version that the server has told of. */
  private confirmed = 0;
  private readonly delays = new Map<object, string>();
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

  /** Why something that the viewer has done has not reached the server yet. */
  get delay(): string | undefined {
    return [...this.delays.values()].at(-1);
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
    if (state.version < this.confirmed) void this.checkForRewind();
    this.confirmed = Math.max(this.confirmed, state.version);
    this.changed();
  }

  /** An older state is usually one that an answer has overtaken. If a fresh one is older too, a backup has been restored. */
  private async checkForRewind() {
    const { confirmed } = this;
    const fresh = await this.api.state().catch(() => undefined);
    if (!fresh || fresh.version >= confirmed || this.closed) return;
    toast("The server has gone back to an earlier point in this game, as after a restore. Play goes on from there.");
    this.rewound = true;
    this.changed();
  }

  async loadEarlier() {
    if (this.logStart <= 1) return;
    const { steps } = await this.api.log(this.logStart);
    this.logStart = steps[0]?.version ?? 1;
    this.playback.prepend(steps);
  }

  /** Makes a request, and meanwhile has `delay` say if it is slow or failing. A patient one is tried until it is answered. */
  private async request(unsent: string, play: Parameters<GameApi["play"]>[0], patient: boolean): Promise<State> {
    const say = (text: string) => {
      this.delays.set(play, text);
      this.changed();
    };
    const slow = setTimeout(() => say(`${unsent} Waiting for the server…`), SLOW_MS);
    try {
      const answer = await this.api.play(play, (failure) => {
        clearTimeout(slow);
        say(`${unsent} ${capital(failure.message.replace(/\.$/, ""))}. Trying again…`);
        return patient && !this.closed && failure.code !== "too_many";
      });
      return answer.state;
    } finally {
      clearTimeout(slow);
      if (this.delays.delete(play)) this.changed();
    }
  }

  /** Sends a round's orders, however long that takes, and returns the state that they led to. A refusal is thrown. */
  deliver(actions: Action[], version: number, draft: number): Promise<State> {
    return this.request("Your orders are not saved yet.", { version, draft, actions }, true);
  }

  /** Sends actions, and returns the state that they led to, or nothing after saying why they were refused. */
  async send(actions: Action[], patient = false): Promise<State | undefined> {
    const play = { version: this.playback.state?.version ?? 0, actions };
    try {
      return await this.request(`Your ${patient ? "move" : "request"} is not sent yet.`, play, patient);
    } catch (error) {
      toast(error instanceof Refusal && error.code === "stale" ? new Error("Too late: the game had moved on.") : error);
      return undefined;
    }
  }

  /** Makes a move, unless the last is still on its way or being shown: a double click is one move. Reports whether it was made. */
  async play(actions: Action[]): Promise<boolean> {
    if (!this.ready) return false;
    this.awaited = Infinity;
    this.changed();
    const state = await this.send(actions, true);
    this.awaited = state?.version ?? 0;
    this.confirmed = Math.max(this.confirmed, this.awaited);
    this.changed();
    return state !== undefined;
  }
}
