// The bodies that manage a game. See "Managing a game" in docs/http-api.md.
import type { Rules, Seat } from "../model/wire";

export interface Timing {
  turn_seconds: number;
  bank_seconds: number;
}

export type Manage =
  | { type: "leave" | "cancel" | "pause" | "resume" | "take_over" | "draw" }
  | { type: "rename"; name: string }
  | { type: "colour"; colour: number }
  | { type: "move"; seat: Seat; to: Seat }
  | { type: "free" | "link"; seat: Seat }
  | { type: "add_seat" | "remove_seat"; seat?: Seat; rules: Rules }
  | { type: "rules"; rules?: Rules; shuffle?: boolean }
  | { type: "bot"; seat: Seat; player: string }
  | ({ type: "clock" } & Timing)
  | { type: "finish"; seat: Seat; version: number }
  | { type: "agree" | "decline"; proposal: number };

export interface Proposal {
  number: number;
  type: "link" | "take_over" | "draw";
  by: Seat;
  seat: Seat;
  awaited: Seat[];
  /** Whether the viewer may answer. */
  asked: boolean;
  /** When the host's time to object ends. */
  ripe?: number;
}

export interface Join {
  invite: string;
  name: string;
  secret: string;
  seat?: Seat;
}

export interface Handover {
  player: string;
  paced?: boolean;
  turns?: number;
}
