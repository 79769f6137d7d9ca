import { stored } from "../ui/stored";
import { ask, send } from "./client";

export interface LeagueStanding {
  name: string;
  rank: number;
  rating: number;
  rating_low: number;
  rating_high: number;
  games: number;
  wins: number;
  share: number;
  faults: number;
  version: number;
  content: string;
  /** A mark's strategy. */
  mark?: string;
  fixed?: boolean;
}

export interface Rejection {
  name: string;
  step: string;
  reason?: string;
  advice?: string;
  evidence?: string[];
}

export type Point = Pick<LeagueStanding, "name" | "version" | "rank" | "rating" | "rating_low" | "rating_high"> & {
  mark?: boolean;
};

export interface LeagueRound {
  time: number;
  games: number;
  players: Point[];
}

export interface League {
  terms: string;
  games: number;
  waiting: number;
  players: (LeagueStanding & { before?: number })[];
  rejected: Rejection[];
  history: LeagueRound[];
}

export interface Entrant {
  name: string;
  private: boolean;
  versions: (LeagueStanding & { first_round: number; last_round: number })[];
  rejection?: Rejection;
  forfeits: { reason: string; games: number; first_game: number; detail?: string }[];
}

export interface LeagueGame {
  number: number;
  round: number;
  players: string[];
  places: number[];
  versions: number[];
  ending: string;
  turns: number;
  forfeits?: { player: string; reason: string }[];
}

export interface GameFilter {
  entrant?: string;
  version?: number;
  result?: "won" | "lost" | "forfeited";
  before?: number;
}

/** The private links that this browser has opened. */
export const privateLinks = stored<{ name: string; secret: string }[]>("league", []);

const secretOf = (name?: string) => privateLinks.get().find((link) => link.name === name)?.secret;

export const forgetLink = (name: string) => privateLinks.set(privateLinks.get().filter((link) => link.name !== name));

const query = (values: object) =>
  new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));

export const leagueApi = {
  overview: () => ask<League>("/league"),
  entrant: (name: string, secret = secretOf(name)) => ask<Entrant>(`/league/entrants/${encodeURIComponent(name)}`, { secret }),
  games: (filter: GameFilter) => ask<{ games: LeagueGame[]; total: number; more: boolean }>(`/league/games?${query(filter)}`),
  /** Returns a game's record, with an entrant's prints if this browser has its link. */
  record: async (game: number, entrant?: string) =>
    (await send(`/league/games/${game}/record?${query({ entrant })}`, { secret: secretOf(entrant) })).blob(),
};
