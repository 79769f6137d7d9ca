import { type GameApi, pause, Refusal } from "./client";
import type { Message, State, Step } from "./types";

/** The server speaks every 20 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 50_000;
/** A browser allows few streams to one server, so a tab hidden for this long polls instead. */
const HIDDEN_MS = 30_000;
const POLL_MS = 10_000;

export interface Follower {
  /** The steps since the last call, and the state after them. */
  advanced(steps: Step[], state: State): void;
  /** A state whose steps will come later. */
  polled(state: State): void;
  heard(message: Message): void;
  connected(is: boolean): void;
  /** The game cannot be followed, and trying again would not help. */
  failed(error: Error): void;
}

async function readEvents(response: Response, alive: () => void, handle: (name: string, data: string) => void) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, name] = ["", ""];
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    alive();
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("event:")) name = line.slice(6).trim();
      else if (line.startsWith("data:")) handle(name, line.slice(5));
    }
  }
}

/** Follows a game from a version on, reconnecting and catching up, until the function returned is called. */
export function follow(game: GameApi, after: number, follower: Follower): () => void {
  const following = new AbortController();
  const { signal } = following;
  let connection = new AbortController();
  let [chat, failures, dozing] = [0, 0, false];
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

  const listen = async () => {
    const current = new AbortController();
    connection = current;
    let silence: number | undefined;
    const alive = () => {
      clearTimeout(silence);
      silence = setTimeout(() => current.abort(), SILENCE_MS);
    };
    alive();
    const steps: Step[] = [];
    await readEvents(await game.stream(after, chat, current.signal), alive, (name, data) => {
      if (name === "step") steps.push(JSON.parse(data));
      if (name === "chat") {
        const message: Message = JSON.parse(data);
        chat = message.n;
        follower.heard(message);
      }
      if (name === "state") {
        const state: State = JSON.parse(data);
        [after, failures] = [state.version, 0];
        follower.connected(true);
        follower.advanced(steps.splice(0), state);
      }
    });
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
