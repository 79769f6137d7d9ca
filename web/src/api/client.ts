import type { Action, Rules, Seat, Territory } from "../model/wire";
import type { Handover, Join, Manage } from "./manage";
import type {
  Battle,
  Catalogue,
  Fought,
  Hint,
  NewGame,
  Odds,
  Replay,
  Round,
  RulesForm,
  Seated,
  ServedMap,
  State,
  Step,
  Summary,
} from "./types";

// Relative, so that the page also works under a proxy's path.
const ROOT = "api/v1";
const RETRIES_MS = [300, 700, 1500, 3000, 5000];
const LATER_RETRIES_MS = 3000;

/** A request that failed. Its status is 0 if no answer came. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly code = "",
    /** The maps in an upload of several. */
    readonly choices: string[] = [],
  ) {
    super(message);
  }

  /** Whether the same request might succeed later. */
  get passing(): boolean {
    return this.status === 0 || this.status === 429 || this.status > 500;
  }
}

export const thumbnailAddress = (map: string) => `${ROOT}/maps/${encodeURIComponent(map)}/thumbnail`;
export const pictureAddress = (id: string) => `${ROOT}/pictures/${encodeURIComponent(id)}`;

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Returns text that nobody can guess. */
export const token = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (b) => b.toString(16).padStart(2, "0")).join("");

interface Request {
  secret?: string;
  body?: object;
  signal?: AbortSignal;
}

export async function send(path: string, { secret, body, signal }: Request = {}): Promise<Response> {
  const headers = new Headers(secret ? { Authorization: `Bearer ${secret}` } : {});
  const isFile = body instanceof Blob || body instanceof FormData;
  if (body && !isFile) headers.set("Content-Type", "application/json");
  const response = await fetch(ROOT + path, {
    method: body ? "POST" : "GET",
    body: isFile ? body : body && JSON.stringify(body),
    headers,
    signal,
  }).catch(() => {
    throw new Refusal("The server cannot be reached.", 0);
  });
  if (response.ok) return response;
  const said = await response.json().catch(() => undefined);
  const { message = `The server answered ${response.status}.`, code, choices } = said?.error ?? {};
  throw new Refusal(message, response.status, code, choices);
}

export async function ask<T>(path: string, request?: Request): Promise<T> {
  const response = await send(path, request);
  return response.json().catch(() => {
    throw new Refusal("The server's answer was cut short.", 0);
  });
}

/** Hears of each failure that may pass, and says whether to go on trying for longer than usual. */
type Patience = (failure: Refusal) => boolean;

/** Asks again for a while if no answer comes. Only for requests that the server applies once however often they arrive. */
export async function insist<T>(path: string, request: Request, patience?: Patience): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await ask<T>(path, { ...request, signal: AbortSignal.timeout(20_000) });
    } catch (error) {
      if (!(error instanceof Refusal && error.passing)) throw error;
      const wait = patience?.(error) ? Math.min(RETRIES_MS[failures] ?? Infinity, LATER_RETRIES_MS) : RETRIES_MS[failures];
      if (wait === undefined) throw error;
      await pause(wait);
    }
  }
}

const maps = new Map<string, ServedMap>();

const keep = (map: ServedMap) => {
  maps.set(map.id, map);
  return map;
};

const sightQuery = (seat?: Seat) => (seat === undefined ? "" : `?seat=${seat}`);

export const api = {
  catalogue: () => ask<Catalogue>("/catalogue"),
  map: async (id: string) => maps.get(id) ?? keep(await ask<ServedMap>(`/maps/${encodeURIComponent(id)}`)),
  async upload(files: File[], member?: string) {
    const body = new FormData();
    for (const file of files) body.append("file", file);
    return keep(await ask<ServedMap>(member ? `/maps?map=${encodeURIComponent(member)}` : "/maps", { body }));
  },
  rulesForm: (players: number, rules: Rules) => ask<RulesForm>("/rules", { body: { players, rules } }),
  create: (game: NewGame) => ask<Seated & { state: State }>("/games", { body: game }),
  summaries: (games: { id: string; secret?: string }[]) =>
    ask<{ now: number; games: Summary[] }>("/summaries", { body: { games } }),
  replayOf: (record: Blob, seat?: Seat) => ask<Replay>(`/replays${sightQuery(seat)}`, { body: record }),
  odds: (attackers: number, defenders: number[], stopAt = 0, defenceDice?: number | number[]) =>
    ask<Odds>(`/odds?attackers=${attackers}&defenders=${defenders.join()}&stop_at=${stopAt}&defence_dice=${defenceDice ?? ""}`),
  fight: (battle: Battle) => ask<Fought>("/battles", { body: battle }),
};

/** The routes of one game, for the seat whose secret is given or else for a spectator. */
export function gameApi(id: string, secret?: string) {
  const path = `/games/${encodeURIComponent(id)}`;
  return {
    recordAddress: `${ROOT}${path}/record`,
    /** What the server calls the record as a download. */
    recordName: `sortie-${id}.jsonl`,
    state: () => ask<State>(path, { secret }),
    stream: (after: number, chat: number, signal: AbortSignal) =>
      send(`${path}/stream?after=${after}&chat=${chat}`, { secret, signal }),
    poll: (after: number, chat: number, wait: number, signal: AbortSignal) =>
      ask<{ events: { event: string; data: unknown }[] }>(`${path}/poll?after=${after}&chat=${chat}&wait=${wait}`, {
        secret,
        signal,
      }),
    log: (before: number) => ask<{ steps: Step[] }>(`${path}/log?before=${before}`, { secret }),
    round: (number: number) => ask<Round>(`${path}/rounds/${number}`, { secret }),
    replay: (seat?: Seat) => ask<Replay>(`${path}/replay${sightQuery(seat)}`),
    hint: (placed: { to: Territory; armies: number }[]) =>
      ask<Hint>(`${path}/hint?placed=${placed.map(({ to, armies }) => `${to}:${armies}`).join()}`, { secret }),
    join: (body: Join) => insist<Seated>(`${path}/join`, { body }),
    start: (player: string) => insist<State>(`${path}/start`, { secret, body: { player } }),
    play: (play: { version: number; draft?: number; actions: Action[] }, patience?: Patience) =>
      insist<{ state: State }>(`${path}/actions`, { secret, body: { request: token(), ...play } }, patience),
    say: (request: string, text: string, audience: { to?: Seat; team?: boolean }) =>
      insist(`${path}/chat`, { secret, body: { request, text, ...audience } }),
    handOver: (terms: Handover) => insist<State>(`${path}/handover`, { secret, body: { request: token(), ...terms } }),
    watched: (version: number) => insist(`${path}/watched`, { secret, body: { version } }),
    manage: (request: Manage) => insist<State>(`${path}/manage`, { secret, body: { request: token(), ...request } }),
    rematch: (body: { lobby: boolean; wait: boolean }) => insist<Seated>(`${path}/rematch`, { secret, body }),
  };
}

export type GameApi = ReturnType<typeof gameApi>;
