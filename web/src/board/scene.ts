import type { Holdings, Seat, Territory } from "../model/wire";

export interface Arrow {
  from: Territory;
  to: Territory;
  seat: Seat;
  label?: string;
  /** Whom the column supports. */
  ally?: Seat;
  faint?: boolean;
  onPick?: () => void;
}

/** The moves that can be drawn by dragging. */
export interface Drawing {
  /** Returns where a move from a territory may end. */
  ends: (from: Territory) => Territory[];
  onDraw: (from: Territory, to: Territory) => void;
}

export interface Badge {
  text: string;
  tone: "good" | "even" | "bad" | "plain";
}

/** What the board shows besides the map. */
export interface Scene {
  holdings?: Holdings;
  /** The territories that can be picked now. */
  choices?: Territory[];
  /** The territories that stand out; if there are any, the rest fade. */
  spotlight?: Territory[];
  /** The territories that are outlined: the ends of a move. */
  chosen?: Territory[];
  badges?: Map<Territory, Badge>;
  arrows?: Arrow[];
  drawing?: Drawing;
  /** Begins a drag that paints, and returns what to do with each territory that it passes. Any territory can then be picked. */
  painting?: (from: Territory) => (t: Territory) => void;
  /** Gains and losses, which float up from the counters once. */
  changes?: Map<Territory, number>;
  /** The territories to bring into view. */
  follow?: Territory[];
  /** Whether to zoom in on those, if the map is too small to play on. */
  closely?: boolean;
  /** Territories that a small screen shows all at once, for as long as they are given. */
  survey?: Territory[];
  /** Names the viewer's turn, while it lasts. A small screen goes back to their front as it begins. */
  turn?: number;
  /** The territories that have just changed hands, which flash. */
  taken?: Territory[];
}

/** How a territory was picked: plainly, by the second half of a double click, with Shift, or with the other button. */
export type Gesture = "plain" | "again" | "all" | "back";
