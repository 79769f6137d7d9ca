// The JSON forms of the game's values. Territories, continents, cards and seats are indexes.

export type Seat = number;
export type Territory = number;

export const NOBODY: Seat = -1;
export const NEUTRAL: Seat = 8;

export type CardSymbol = "infantry" | "cavalry" | "artillery" | "wild";

export interface GameMap {
  name: string;
  continents: { name: string; bonus: number }[];
  territories: { name: string; continent: number; neighbours: Territory[] }[];
  cards: { symbol: CardSymbol; territory: Territory }[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Geometry {
  width: number;
  height: number;
  unit: number;
  coast: string;
  frontiers: string;
  territories: (Point & { path: string; room: number })[];
  continents: (Point & { path: string; colour: number; size: number })[];
  links: { from: Territory; to: Territory; path: string; arrow: string; opacity: number }[];
  walls: { path: string }[];
  /** Where the map's own artwork lies, if it has any. */
  picture?: Point & { id: string; width: number; height: number; traced: boolean };
}

/** A map with its shapes. */
export interface DrawnMap {
  map: GameMap;
  geometry: Geometry;
}

export interface Side {
  colour: string;
  ink: string;
  land: string;
  mark: string;
  path: string;
}

export interface Palette {
  seats: Side[];
  neutral: Side;
  continents: string[];
}

export type Rules = Partial<Record<string, string>>;

export type Order =
  { type: "place"; to: Territory; armies: number } | { type: "send"; from: Territory; to: Territory; armies: number; for?: Seat };

export interface Attack {
  type: "attack";
  from: Territory;
  to: Territory;
  dice?: number;
  all_in?: boolean;
  stop_at?: number;
  armies?: number;
}

export type Action =
  | Order
  | { type: "claim"; to: Territory }
  | { type: "trade"; cards: number[] }
  | Attack
  | { type: "defend"; dice: number }
  | { type: "occupy"; armies: number }
  | { type: "fortify"; from: Territory; to: Territory; armies: number }
  | { type: "defend_most"; always: boolean }
  | { type: "end_attack" | "end_turn" | "clear_orders" | "seal" | "unseal" | "resign" };

export interface Roll {
  attack: number[];
  defence: number[];
}

export interface Force {
  seat: Seat;
  for?: Seat;
  defender?: boolean;
  armies: number;
  survivors: number;
}

/** How a territory stands after an event. */
export type Change = [territory: Territory, owner: Seat, armies: number];

export interface GameEvent {
  type:
    | ("round" | "turn" | "claim" | "place" | "trade" | "attack" | "battle" | "clash" | "occupy" | "fortify" | "march")
    | ("return" | "stranded" | "draw" | "cards" | "seal" | "unseal" | "eliminated" | "resign" | "last_round" | "over")
    | ("capital" | "mission")
    | ("handover" | "missed" | "table");
  seat?: Seat;
  other?: Seat;
  from?: Territory;
  to?: Territory;
  amount?: number;
  cards?: number[];
  forces?: Force[];
  rolls?: Roll[];
  /** What each of the rolls cost. */
  losses?: [attacker: number, defender: number][];
  text: string;
  changes?: Change[];
  /** Those of the changed territories that went out of sight. */
  unseen?: Territory[];
}

/** How a territory in the fog stood when it was last seen. */
export type Sighting = [...Change, round?: number];

/** Who holds what. */
export interface Holdings {
  owners: Seat[];
  armies: number[];
  /** By the seat that named each; negative if it has none. */
  capitals?: Territory[];
  /** The territories in the fog, which read as empty. */
  unseen?: Territory[];
  last_seen?: Sighting[];
}

/** Only a study has the phase start: its turn or round has yet to be begun. */
export type Phase =
  "start" | ("claim" | "setup" | "trade" | "place" | "attack" | "defend" | "occupy" | "fortify" | "orders" | "over");

export interface Mission {
  destroy?: Seat;
  continents?: number[];
}

export interface SeatPosition {
  out: boolean;
  cards: number[];
  hidden_cards: number;
  reserve?: number;
  defends_most?: boolean;
  sealed?: boolean;
  orders?: Order[];
  mission?: Mission;
  destroyed?: boolean;
  won?: boolean;
}

export interface Position extends Holdings {
  round: number;
  last_round?: number;
  phase: Phase;
  turn: Seat;
  seats: SeatPosition[];
  to_place: number;
  may_trade: boolean;
  bonus_taken: boolean;
  conquered: boolean;
  battle?: { from: Territory; to: Territory; dice: number };
  sets_traded: number;
  discards?: number[];
}

export interface Result {
  ending: "won" | "drawn" | "capped" | "agreed" | "cancelled" | "unfinished";
  winner: Seat;
  winners?: Seat[];
  places: number[];
  rounds: number;
  battles: number;
}
