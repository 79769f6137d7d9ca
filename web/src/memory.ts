// What this browser remembers. There are no accounts: a seat belongs to whoever holds its secret.
import type { Seated } from "./api/types";
import { stored } from "./ui/stored";

type Theme = "light" | "dark";

export const theme = stored<Theme | "">("theme", "");
export const myName = stored("name", "");
export const level = stored("level", "easy");
/** How long others' moves are shown, as a multiple of the usual time. */
export const pace = stored("pace", 1);
/** Newest first. */
export const mySeats = stored<Seated[]>("seats", []);
/** The last version of each game that was shown, so that a player who comes back sees what they missed. */
export const lastSeen = stored<Partial<Record<string, number>>>("seen", {});

/** How many messages of each game and seat have been read. */
export const chatRead = stored<Partial<Record<string, number>>>("read", {});

/** A seat is known by its secret, since its number can change in a lobby. */
export const sameSeat = (a: Seated, b: Seated): boolean => a.id === b.id && a.secret === b.secret;

export const countGames = (seats: Seated[]): number => new Set(seats.map(({ id }) => id)).size;

const otherSeats = (seated: Seated) => mySeats.get().filter((known) => !sameSeat(known, seated));

export function remember({ id, seat, secret }: Seated) {
  mySeats.set([{ id, seat, secret }, ...otherSeats({ id, seat, secret })]);
}

export function forget(seated: Seated) {
  mySeats.set(otherSeats(seated));
  lastSeen.set({ ...lastSeen.get(), [seated.id]: undefined });
}
