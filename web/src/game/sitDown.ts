import type { Seated } from "../api/types";
import { lastSeen, remember } from "../memory";
import { NOBODY } from "../model/wire";
import { link } from "../router";

export const seatLink = ({ id, seat }: Seated): string => (seat === NOBODY ? link("game", id) : link("game", id, seat));

/** Remembers a seat in a new game, which is to be shown from its first move, and returns its address. */
export function sitDown(seated: Seated): string {
  remember(seated);
  lastSeen.set({ [seated.id]: 1, ...lastSeen.get() });
  return seatLink(seated);
}
