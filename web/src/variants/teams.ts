import { range } from "../model/list";
import { seatName, type Table } from "../model/table";
import type { Seat } from "../model/wire";
import { list, ordinal } from "../model/words";

/** Returns a seat with its teammates, in seat order. */
export const sideSeats = ({ teams }: Table, seat: Seat): Seat[] =>
  teams?.[seat] ? range(teams.length).filter((other) => teams[other] === teams[seat]) : [seat];

export const teammates = (table: Table, seat: Seat): Seat[] => sideSeats(table, seat).filter((other) => other !== seat);

/** Returns the seat whose colour stands for a side: its first. */
export const captain = (table: Table, seat: Seat): Seat => sideSeats(table, seat)[0] ?? seat;

/** Returns every side's seats. Without teams each player is a side. */
export const sides = (table: Table): Seat[][] =>
  range(table.names.length).flatMap((seat) => (captain(table, seat) === seat ? [sideSeats(table, seat)] : []));

export const namesOf = (table: Table, seats: Seat[]): string => list(seats.map((seat) => seatName(table, seat)));

/** Says where the viewer's side finished. */
export const placeInWords = (table: Table, place: number): string =>
  `${table.teams ? "Your team" : "You"} came ${ordinal(place)} of ${sides(table).length}`;

/** Returns each seat's team from the server's standings, or nothing in a game without teams. */
export const teamsOf = (standings: { team?: number }[] | undefined): number[] | undefined =>
  standings?.[0]?.team ? standings.map(({ team = 0 }) => team) : undefined;
