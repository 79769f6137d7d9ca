// Several people on one device: the browser holds the secret of each, and shows one seat at a time.
import { gameApi, token } from "../../api/client";
import type { Seated } from "../../api/types";
import { mySeats, remember } from "../../memory";
import type { Seat } from "../../model/wire";
import { stored } from "../../ui/stored";

const sharedGames = stored<string[]>("shared", []);

/** Returns this browser's seats in a game, in the order in which it got them. */
export const seatsHere = (id: string): Seated[] =>
  mySeats
    .get()
    .filter((known) => known.id === id && known.secret)
    .reverse();

export const isShared = (id: string): boolean => sharedGames.get().includes(id) && seatsHere(id).length > 1;

export function share(id: string) {
  sharedGames.set([id, ...sharedGames.get().filter((other) => other !== id && seatsHere(other).length > 0)]);
}

/** Shares a game in which this browser has come by a second person's seat, so that neither opens uncovered. */
export function shareIfSeveral(id: string) {
  if (new Set(seatsHere(id).map(({ seat }) => seat)).size > 1) share(id);
}

/** Gives a free seat to somebody who plays on this device. */
export async function seatHere(id: string, invite: string, seat: Seat, name: string) {
  remember(await gameApi(id).join({ invite, seat, name: name.trim(), secret: token() }));
  share(id);
}
