import { at } from "./list";
import { type DrawnMap, NEUTRAL, NOBODY, type Palette, type Rules, type Seat, type Side, type Territory } from "./wire";

/** What stays the same through a game: enough to name and draw anything in it. */
export interface Table extends DrawnMap {
  palette: Palette;
  rules: Rules;
  names: string[];
  /** Each seat's team, in a game that has them. */
  teams?: number[];
  /** The viewer's seat; NOBODY for a spectator. */
  me: Seat;
}

export const sideOf = (palette: Palette, seat: Seat): Side => palette.seats[seat] ?? palette.neutral;

/** Returns the palette by seat, for a game whose seats have chosen these of its colours. */
export const coloured = (palette: Palette, colours?: number[]): Palette =>
  colours ? { ...palette, seats: palette.seats.map((side, seat) => palette.seats[colours[seat] ?? seat] ?? side) } : palette;

export const placeName = (drawn: DrawnMap, t: Territory): string => at(drawn.map.territories, t).name;

export const neighbours = (drawn: DrawnMap, t: Territory): Territory[] => at(drawn.map.territories, t).neighbours;

/** Returns the territories of a continent. */
export const landsOf = ({ map }: DrawnMap, continent: number): Territory[] =>
  map.territories.flatMap((land, t) => (land.continent === continent ? [t] : []));

export function seatName(table: Table, seat: Seat): string {
  if (seat === NOBODY) return "Nobody";
  return seat === NEUTRAL ? "Neutral" : at(table.names, seat);
}

export const isSimultaneous = (rules: Rules): boolean => rules.mode === "simultaneous";

export const hasDice = (rules: Rules): boolean => rules.combat === "dice";

export const hasCards = (rules: Rules): boolean => (rules.cards ?? "none") !== "none";

export const hasFog = (rules: Rules): boolean => rules.fog === "on";

/** The custom properties by which style sheets colour a seat's things. */
export function tint(palette: Palette, seat: Seat): Record<string, string> {
  const side = sideOf(palette, seat);
  return { "--side": side.colour, "--side-ink": side.ink, "--side-land": side.land };
}
