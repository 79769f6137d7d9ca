// Small values for unit tests to start from.
import type { State } from "../api/types";
import type { GameEvent, Position } from "../model/wire";

export const event = (type: GameEvent["type"], fields: Partial<GameEvent> = {}): GameEvent => ({ type, text: type, ...fields });

/** Seat 0 holds territories 0 and 1, and seat 1 holds 2 and 3. */
export const position = (fields: Partial<Position> = {}): Position => ({
  round: 1,
  phase: "attack",
  turn: 0,
  owners: [0, 0, 1, 1],
  armies: [5, 1, 3, 2],
  seats: [0, 1].map(() => ({ out: false, cards: [], hidden_cards: 0 })),
  to_place: 0,
  may_trade: false,
  bonus_taken: false,
  conquered: false,
  sets_traded: 0,
  ...fields,
});

/** A game of a person in seat 0 against a bot, as the person sees it. It has only the fields that logic reads. */
export const state = (fields: Partial<State> = {}): State =>
  ({
    id: "game",
    status: "playing",
    version: 1,
    now: 0,
    rules: { mode: "turns", combat: "dice" },
    seats: [
      { name: "Ann", player: "human", person: true, joined: true, must_act: false },
      { name: "Blue", player: "easy", person: false, joined: true, must_act: false },
    ],
    position: position(),
    standings: [0, 1].map(() => ({ income: 3, out: false })),
    you: { seat: 0 },
    ...fields,
  }) as State;
