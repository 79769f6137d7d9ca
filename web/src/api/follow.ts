import { type GameApi, pause, Refusal } from "./client";
import type { Message, State, Step } from "./types";

/** The server speaks every 20 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 50_000;
/** A browser allows few streams to one server, so a tab hidden for this long polls instead. */
const HIDDEN_MS = 30_000;
const POLL_MS = 10_000;
/** A stream begins with a state. If that takes longer, a proxy is holding it back, and long polls take its place. */
const FIRST_STATE_MS = 3000;
const LONG_POLL_SECONDS = 10;

interface Follower {
  /** The steps since the last call, and the state after them. */
  advanced(steps: Step[], state: State): void;
  /** A state whose steps will come later. */
  polled(state: State): void;
  heard(message: Message): void;
  connected(is: boolean): void;
  /** The game cannot be followed, and trying again would not help. */
  failed(error: Error): void;
}

async function readEvents(response: Response, alive: () => void, handle: (name: string, data: unknown) => void) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, name] = ["", ""];
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    alive();
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("event:")) name = line.slice(6).trim();
      else if (line.startsWith("data:")) handle(name, JSON.parse(line.slice(5)));
    }
  }
}

/** Follows a game from a version on, reconnecting and catching up, until the function returned is called. */
export function follow(game: GameApi, after: number, follower: Follower): () => void {
  const following = new AbortController();
  const { signal } = following;
  let connection = new AbortController();
  let [chat, failures, dozing, heldBack] = [0, 0, false, false];
  let wake = () => {};
  let dozeTimer: number | undefined;

  const watchVisibility = () => {
    clearTimeout(dozeTimer);
    dozing = false;
    if (!document.hidden) return wake();
    dozeTimer = setTimeout(() => {
      dozing = true;
      connection.abort();
    }, HIDDEN_MS);
  };
  document.addEventListener("visibilitychange", watchVisibility, { signal });
  addEventListener("online", () => wake(), { signal });
  watchVisibility();

  /** The steps whose state has not come yet. */
  let steps: Step[] = [];
  const handle = (name: string, data: unknown) => {
    if (name === "step") steps.push(data as Step);
    if (name === "chat") {
      chat = (data as Message).n;
      follower.heard(data as Message);
    }
    if (name === "state") {
      [after, failures] = [(data as State).version, 0];
      follower.connected(true);
      follower.advanced(steps.splice(0), data as State);
    }
  };

  /** Makes a connection, which ends if it is silent for too long. */
  const connect = async (use: (current: AbortController, alive: () => void) => Promise<void>) => {
    const current = new AbortController();
    [connection, steps] = [current, []];
    let silence: number | undefined;
    const alive = () => {
      clearTimeout(silence);
      silence = setTimeout(() => current.abort(), SILENCE_MS);
    };
    alive();
    await use(current, alive).finally(() => clearTimeout(silence));
  };

  const stream = async (current: AbortController, alive: () => void) => {
    const impatience = setTimeout(() => {
      heldBack = true;
      current.abort();
    }, FIRST_STATE_MS);
    try {
      await readEvents(await game.stream(after, chat, current.signal), alive, (name, data) => {
        if (name === "state") clearTimeout(impatience);
        handle(name, data);
      });
    } catch (error) {
      if (!heldBack) throw error;
    } finally {
      clearTimeout(impatience);
    }
  };

  const poll = async (current: AbortController, alive: () => void) => {
    for (let wait = 0; ; wait = LONG_POLL_SECONDS) {
      for (const { event, data } of (await game.poll(after, chat, wait, current.signal)).events) handle(event, data);
      alive();
    }
  };

  const listen = async () => {
    if (!heldBack) await connect(stream);
    if (heldBack && !signal.aborted) await connect(poll);
  };

  const run = async () => {
    while (!signal.aborted) {
      try {
        if (dozing) follower.polled(await game.state());
        else await listen();
      } catch (error) {
        if (error instanceof Refusal && !error.passing) return follower.failed(error);
      }
      if (signal.aborted) return;
      if (!dozing) follower.connected(false);
      const wait = dozing ? POLL_MS : Math.min(4000, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
      await Promise.race([pause(wait), new Promise<void>((resolve) => (wake = resolve))]);
    }
  };
  void run();

  return () => {
    following.abort();
    connection.abort();
    clearTimeout(dozeTimer);
  };
}
