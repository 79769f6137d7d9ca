import type { State } from "../../api/types";
import { HUMAN } from "../../model/players";
import { hasFog } from "../../model/table";
import type { Seat } from "../../model/wire";

/** Returns those of a device's seats for whose people the game waits. */
export const dueAmong = (state: State, here: Seat[]): Seat[] =>
  here.filter((seat) => state.seats[seat]?.must_act && state.seats[seat].player === HUMAN).sort();

/** Returns those of a device's seats whose people have a proposal to answer, which only their own view shows. */
export const askedAmong = (state: State, here: Seat[]): Seat[] =>
  here.filter((seat) => state.proposals.some(({ awaited }) => awaited.includes(seat))).sort();

/** Whether nobody has a card, an order or a mission yet, so that seats need no cover. */
export const nothingToHide = ({ position, rules }: State): boolean =>
  (position?.phase === "claim" || position?.phase === "setup") && !hasFog(rules);

/** Names a seat's go. When the name changes, the device must be covered and passed on. */
export function goOf(state: State, seat: Seat, here: Seat[]): string {
  const { position, status } = state;
  const due = dueAmong(state, here);
  if (status !== "playing") return status;
  if (state.seats[seat]?.player !== HUMAN && due.length === 0) return "a bot's";
  // A turn goes on while a defender elsewhere chooses dice.
  const acting = due.includes(seat) || (position?.turn === seat && due.length === 0);
  return [position?.round, position?.turn, acting, nothingToHide(state), here].join();
}
