// The bodies of the HTTP API, as far as the page uses them. See docs/http-api.md.

import type { Action, DrawnMap, GameEvent, Palette, Position, Result, Rules, Seat, Territory } from "../model/wire";
import type { Study } from "./coach";
import type { Proposal } from "./manage";

export interface Catalogue {
  strategies: {
    name: string;
    help: string;
    parameters: { name: string; help: string; default: number; least: number; most: number; whole: boolean }[];
  }[];
  /** What the palette's seats are called. */
  colours: string[];
  maps: (ListedMap | BuiltinMap)[];
  palette: Palette;
  loopback: boolean;
  address?: string;
  push_key: string;
  mail: boolean;
  expire_days?: number;
  league?: boolean;
  limits: { least_players: number; name: number; chat: number; upload: number; territories: number };
}

/** An option that bears on a game, as a form shows it. */
export interface FormField {
  name: string;
  label: string;
  help: string;
  /** The value in force. */
  value: string;
  /** The values allowed by name. */
  values: { value: string; label: string; help: string }[];
  /** Present if the value may be a number. */
  number?: { least: number; most: number; default: string };
  /** Why the value wanted cannot be read. */
  problem?: string;
}

export interface RulesForm {
  fields: FormField[];
  /** The rules that the fields show, to create a game with. */
  rules: Rules;
  /** Whether armies may fight for another player under them. */
  support: boolean;
  /** A sentence for each rule wanted that cannot be played: what holds instead, and why. */
  unmet?: string[];
}

interface ListedMap {
  id: string;
  name: string;
}

interface BuiltinMap extends ListedMap {
  about: string;
  territories: number;
  /** The fewest and the most that it suits. */
  players: [number, number];
}

export interface ServedMap extends DrawnMap {
  id: string;
  warnings: string[];
}

export interface NewGame {
  players: string[];
  name?: string;
  seat?: Seat;
  title?: string;
  map?: string;
  rules?: Rules;
  turn_seconds?: number;
  hints?: boolean;
  bank_seconds?: number;
  lobby?: boolean;
  shuffle?: boolean;
  wait?: boolean;
  /** The position to begin in, with its map and rules. */
  from?: Study;
}

export interface Seated {
  id: string;
  seat: Seat;
  secret: string;
}

export interface SeatState {
  name: string;
  player: string;
  person: boolean;
  joined: boolean;
  must_act: boolean;
  deadline?: number;
  bank?: number;
  colour: number;
  online?: boolean;
  reserved?: boolean;
  unclaimed?: boolean;
  away?: "watching" | "absent";
  turns_left?: number;
}

export interface Target {
  from: Territory;
  to: Territory;
  win: number;
  attackers: number;
  spare: number;
  /** The most dice that the rules let the territory defend with. */
  defence_dice?: number;
  /** Whether a single attack would ask the defender for its dice. */
  chooses?: boolean;
}

export interface Range {
  min: number;
  max: number;
}

/** A family of legal actions: any one of its territories, with any amount in its range. */
export interface LegalChoice {
  type: Action["type"];
  from?: Territory;
  to?: Territory[];
  armies?: Range;
  dice?: Range;
  stop_at?: Range;
}

/** What the rules say of a seat, that cannot be counted on the board. */
export interface Standing {
  income: number;
  out: boolean;
  /** Its final place, once it is out, and its teammates too. */
  place?: number;
  /** From 1. */
  team?: number;
  /** Whether fog hides its totals. */
  hidden?: boolean;
  goal?: Progress;
  mission?: string;
}

export interface Progress {
  have: number;
  need: number;
}

export interface You {
  seat: Seat;
  host: boolean;
  hints: boolean;
  invite?: string;
  links?: { seat: Seat; invite: string }[];
  to_place: number;
  sets: { cards: number[]; pays: number }[];
  targets: Target[];
  spare: number[];
  /** Counts the changes to the seat's orders. */
  draft: number;
  choices: LegalChoice[];
  /** The seat and its teammates, in the phase orders. */
  side: Seat[];
  may_support: Seat[];
  /** In a team's round: what its saved drafts would leave in each territory that the seat attacks. */
  forecasts?: { to: Territory; holder: Seat; armies: number; supporters?: Seat[] }[];
  card_bonuses: { card: number; armies: number }[];
}

export interface State {
  id: string;
  title: string;
  status: "waiting" | "playing" | "over";
  version: number;
  now: number;
  map: string;
  rules: Rules;
  turn_seconds: number;
  bank_seconds: number;
  host: Seat;
  lobby?: boolean;
  shuffle?: boolean;
  paused?: boolean;
  held?: boolean;
  cancelled?: boolean;
  proposals: Proposal[];
  previous?: string;
  commitment: string;
  key?: string;
  seats: SeatState[];
  position?: Position;
  standings?: Standing[];
  next_set?: number;
  clocks_stopped?: boolean;
  result?: Result;
  rematch?: string;
  you?: You;
}

export interface Summary {
  id: string;
  status: State["status"] | "missing";
  title: string;
  map_name: string;
  mode: string;
  round: number;
  names: string[];
  seat: Seat;
  your_turn: boolean;
  deadline?: number;
  winner: Seat;
  winners?: Seat[];
  /** The seat's place, in a game that has run to its last round. */
  place?: number;
  updated: number;
  created?: number;
  bots?: string[];
  colour: number;
  away?: boolean;
  paused?: boolean;
  cancelled?: boolean;
  rematch?: string;
}

export interface Step {
  version: number;
  events: GameEvent[];
  position?: Position;
  standings?: Standing[];
}

/** A resolved simultaneous round: the step that resolved it, and the one before. */
export type Round = Record<"before" | "resolved", Required<Step>>;

export interface Message {
  n: number;
  from: Seat;
  to?: Seat;
  team?: boolean;
  text: string;
  at: number;
  /** Who said it, if that was in a lobby: the seat may be another's by now. */
  name?: string;
}

export interface Hint {
  actions: Action[];
  reason: string;
}

/** What a bot printed for a move, or the fault for which it resigned. */
export interface Note {
  step: number;
  round: number;
  seat: Seat;
  action?: Action;
  printed?: string;
  fault?: string;
}

export interface Replay extends DrawnMap {
  rules: Rules;
  seats: { name: string; strategy: string }[];
  colours?: number[];
  start: Position;
  standings: Standing[];
  /** A step has standings if they have changed. */
  steps: { round: number; turn: Seat; events: GameEvent[]; standings?: Standing[] }[];
  series: { step: number; round: number; armies: number[]; territories: number[] }[];
  luck: { rolls: number; lost: number; expected: number; deviation: number }[];
  result: Result;
  commitment: string;
  key?: string;
  notes?: Note[];
  verified: boolean;
  /** Why a finished record is not verified. It has a step and a round if one move is at fault. */
  failure?: { message: string; step?: number; round?: number };
}

export interface Odds {
  win: number;
  percent: string;
  attackers: number;
  path: number[];
  outcomes: { attackers: number; defenders: number; chance: number }[];
}

export interface Battle {
  combat: string;
  losses?: string;
  forces: { seat: Seat; name?: string; armies: number; for?: Seat; defender?: boolean }[];
}

export interface Fought {
  holder: Seat;
  survivors: number[];
  explanation: string;
}
