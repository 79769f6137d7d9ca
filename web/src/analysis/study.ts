// Changes to a study. None of them knows a rule: the server says whether the result is a position.
import type { Study } from "../api/coach";
import { at, range } from "../model/list";
import {
  type CardSymbol,
  type GameMap,
  NOBODY,
  type Position,
  type Seat,
  type SeatPosition,
  type Territory,
} from "../model/wire";

const FRESH_SEAT: SeatPosition = { out: false, cards: [], hidden_cards: 0 };

/** Returns a study with the same players and rules, on an empty map of so many territories. */
export function emptied({ rules, names, colours }: Omit<Study, "map" | "position">, map: string, size: number): Study {
  const position: Position = {
    round: 1,
    phase: "start",
    turn: 0,
    owners: Array(size).fill(NOBODY),
    armies: Array(size).fill(0),
    seats: names.map(() => FRESH_SEAT),
    to_place: 0,
    may_trade: false,
    bonus_taken: false,
    conquered: false,
    sets_traded: 0,
  };
  return { map, rules, names, colours, position };
}

export const withPosition = (study: Study, change: Partial<Position>): Study => ({
  ...study,
  position: { ...study.position, ...change },
});

export const withSeat = (study: Study, seat: Seat, change: Partial<SeatPosition>): Study =>
  withPosition(study, { seats: study.position.seats.with(seat, { ...at(study.position.seats, seat), ...change }) });

/** Puts a turn at one of its stages, with nothing left over from another. */
export const withTurn = (study: Study, turn: Seat, phase: Position["phase"] = "start"): Study =>
  withPosition(study, {
    turn,
    phase,
    to_place: 0,
    may_trade: false,
    bonus_taken: false,
    battle: undefined,
    conquered: phase !== "start" && turn === study.position.turn && study.position.conquered,
    seats: study.position.seats.map((seat) => ({
      ...seat,
      reserve: undefined,
      won: undefined,
      orders: undefined,
      sealed: undefined,
    })),
  });

export function withHolding(study: Study, t: Territory, owner: Seat, armies: number): Study {
  const { owners, armies: all, phase, turn } = study.position;
  // Orders and a result belong to the board as it was.
  const reopened = phase === "over" || phase === "orders" ? withTurn(study, Math.max(turn, 0)) : study;
  return withPosition(reopened, { owners: owners.with(t, owner), armies: all.with(t, owner === NOBODY ? 0 : armies) });
}

/** Gives a territory to an owner with the armies that it has, or else with one. */
export const withOwner = (study: Study, t: Territory, owner: Seat): Study =>
  withHolding(study, t, owner, at(study.position.armies, t) || 1);

export const coloursOf = ({ colours, names }: Study): number[] => colours ?? range(names.length);

/** Adds a player, who is called by the first colour that is free. */
export function withPlayer(study: Study, colourNames: string[]): Study {
  const colours = coloursOf(study);
  const colour = colourNames.findIndex((_, c) => !colours.includes(c));
  const { seats, capitals } = study.position;
  return {
    ...withPosition(study, { seats: [...seats, FRESH_SEAT], capitals: capitals && [...capitals, -1] }),
    names: [...study.names, at(colourNames, colour)],
    colours: [...colours, colour],
  };
}

/** Gives a player a colour, and whoever had it theirs. A player who is called by their colour stays so. */
export function withColour(study: Study, seat: Seat, colour: number, colourNames: string[]): Study {
  const before = coloursOf(study);
  const colours = before.map((old, s) => (s === seat ? colour : old === colour ? at(before, seat) : old));
  const names = study.names.map((name, s) => (name === colourNames[at(before, s)] ? at(colourNames, at(colours, s)) : name));
  return { ...study, colours, names };
}

/** Seats some of the players in a new order. The land of those left out is emptied. */
export function reseated(study: Study, order: Seat[]): Study {
  const { owners, armies, seats, capitals, turn } = study.position;
  const moved = (seat: Seat) => (seat >= 0 && seat < study.names.length ? order.indexOf(seat) : seat);
  const pick = <T>(bySeat: T[]) => order.map((seat) => at(bySeat, seat));
  const remapped = pick(seats).map(({ mission, ...seat }): SeatPosition => {
    const destroy = mission?.destroy === undefined ? undefined : moved(mission.destroy);
    return {
      ...seat,
      orders: undefined,
      sealed: undefined,
      mission: destroy === NOBODY ? undefined : mission && { ...mission, destroy },
    };
  });
  const next = withPosition(
    { ...study, names: pick(study.names), colours: pick(coloursOf(study)) },
    {
      owners: owners.map(moved),
      armies: armies.map((held, t) => (moved(at(owners, t)) === NOBODY ? 0 : held)),
      seats: remapped,
      capitals: capitals && pick(capitals),
      turn: moved(turn),
    },
  );
  return order.includes(turn) ? next : withTurn(next, 0);
}

/** Returns the cards that are in no hand, those not yet traded first. */
export function freeCards({ position }: Study, map: GameMap): number[] {
  const free = range(map.cards.length).filter((card) => !position.seats.some(({ cards }) => cards.includes(card)));
  const traded = (card: number) => Number(position.discards?.includes(card) ?? false);
  return free.sort((a, b) => traded(a) - traded(b));
}

/** Returns the cards that can be named: also those that only stand in for their symbol. */
export const nameableCards = (study: Study, map: GameMap): number[] => [...freeCards(study, map), ...(study.by_symbol ?? [])];

/** Names a card in a hand. It takes the place of one of the hand's unknown cards, if there are any. */
export function withCard(study: Study, map: GameMap, seat: Seat, card: number): Study {
  const holder = study.position.seats.findIndex(({ cards }) => cards.includes(card));
  const freed = holder < 0 ? study : withoutCard(study, holder, card);
  const { cards, hidden_cards } = at(freed.position.seats, seat);
  const discards = freed.position.discards?.filter((other) => other !== card);
  const named = withPosition(withSeat(freed, seat, { cards: [...cards, card], hidden_cards: Math.max(0, hidden_cards - 1) }), {
    discards,
  });
  if (holder < 0) return named;
  // The card stood in for its symbol in a hand, where another must now.
  const { hidden_cards: unknown } = at(named.position.seats, holder);
  return withSeat(withSymbol(named, map, holder, at(map.cards, card).symbol), holder, { hidden_cards: unknown });
}

/** Adds a card of which only the symbol is known, if the deck has one left. */
export function withSymbol(study: Study, map: GameMap, seat: Seat, symbol: CardSymbol): Study {
  const card = freeCards(study, map).find((free) => at(map.cards, free).symbol === symbol);
  if (card === undefined) return study;
  return { ...withCard(study, map, seat, card), by_symbol: [...(study.by_symbol ?? []), ...(symbol === "wild" ? [] : [card])] };
}

export const withoutCard = (study: Study, seat: Seat, card: number): Study => ({
  ...withSeat(study, seat, { cards: at(study.position.seats, seat).cards.filter((other) => other !== card) }),
  by_symbol: study.by_symbol?.filter((other) => other !== card),
});

/** Returns the map with no territory on the cards that only stand for their symbol. */
export const withoutStandIns = (map: GameMap, standIns: number[] = []): GameMap => ({
  ...map,
  cards: map.cards.map((face, card) => (standIns.includes(card) ? { ...face, territory: -1 } : face)),
});

/** Returns the map's territories continent by continent, as one reads a board. */
export const readingOrder = (map: GameMap): Territory[] =>
  range(map.territories.length).sort((a, b) => at(map.territories, a).continent - at(map.territories, b).continent);
