// The routes of the analysis board and of reviews. See docs/http-api.md.
import type { Action, GameEvent, Mission, Position, Result, Rules, Seat, Territory } from "../model/wire";
import { ask, insist } from "./client";
import type { Standing, You } from "./types";

/** A position with its map, rules and players. */
export interface Study {
  map: string;
  rules: Rules;
  names: string[];
  colours?: number[];
  position: Position;
  /** The cards in hands that only stand for some card with their symbol. */
  by_symbol?: number[];
}

/** A study as the rules have it. */
export interface Look {
  study: Study;
  position: Position;
  standings: Standing[];
  next_set?: number;
  /** What the mover may do; absent once the game is over. */
  you?: You;
  result?: Result;
  missions?: { mission: Mission; text: string }[];
  events: GameEvent[];
  warnings: string[];
  file: string;
}

/** What real dice did. */
export interface RealBattle {
  from: Territory;
  to: Territory;
  losses: [attacker: number, defender: number];
}

export interface Plan {
  actions: Action[];
  steps: string[];
  chance: number;
  /** The chance that all of its attacks win. */
  success: number;
  reason: string;
}

interface Advice {
  analysis: { by_seat: number[]; plans: Plan[] };
  caveat: string;
}

export interface Highlight {
  /** An index of the review's turns. */
  turn: number;
  round: number;
  seat: Seat;
  loss: number;
  gain: number;
  position: Position;
  played: Action[];
  better?: Plan;
  reason: string;
}

export interface ReviewedTurn {
  round: number;
  seat: Seat;
  chances: number[];
  loss: number;
  luck: number;
  card_luck: number;
  play: number;
}

export interface Review {
  mode: string;
  noise: number;
  seats: {
    turns: number;
    loss: number;
    loss_share: number;
    luck: number;
    card_luck: number;
    costliest: Highlight[];
    best?: Highlight;
  }[];
  turns: ReviewedTurn[];
  final: number[];
}

export interface ReviewStatus {
  id: string;
  /** How many other reviews come first. */
  ahead: number;
  done: number;
  total: number;
  review?: Review;
  caveat: string;
}

export const coachApi = {
  look: (study: Study, seat?: Seat, move?: { actions?: Action[]; battle?: RealBattle }) =>
    insist<Look>("/positions", { body: { study, seat, ...move } }),
  advice: (study: Study, seat?: Seat) => ask<Advice>("/positions/advice", { body: { study, seat } }),
  /** Reads a position file. The map offered serves if the file names one that the server does not know by name. */
  read: (file: Blob, offered = "") => insist<Look>(`/positions/read?map=${encodeURIComponent(offered)}`, { body: file }),
  review: (id: string) => insist<ReviewStatus>(`/reviews/${id}`, {}),
};
