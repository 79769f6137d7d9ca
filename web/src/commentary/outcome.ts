import { seatName, type Table } from "../model/table";
import type { Result } from "../model/wire";
import { count, list } from "../model/words";
import { teamWins } from "../variants/victory";

/** Says who is placed first in a game that ran to its last round. */
export function leaders(table: Table, { places }: Result): string {
  const first = places.flatMap((place, seat) => (place === 1 ? [seat] : []));
  const names = list(first.map((seat) => (seat === table.me && first.length === 1 ? "You" : seatName(table, seat))));
  if (first.length > 1) return `${names} share first place`;
  return `${names} ${first.includes(table.me) ? "come" : "comes"} first`;
}

/** Says how a game ended. byBot is whether a bot had the viewer's seat at the end. */
export function outcome(table: Table, result: Result, byBot = false): string {
  const { ending, winner, rounds } = result;
  const length = count(rounds, "round");
  switch (ending) {
    case "won":
      if (table.teams) return `${teamWins(table, result)} after ${length}.`;
      if (winner === table.me && byBot) return `Your bot wins after ${length}.`;
      return `${winner === table.me ? "You win" : `${seatName(table, winner)} wins`} after ${length}.`;
    case "drawn":
      return `A draw: nobody is left after ${length}.`;
    case "capped":
      return `${leaders(table, result)} after the full ${length}.`;
    case "agreed":
      return `A draw by agreement, in round ${rounds}.`;
    case "cancelled":
      return `The host cancelled the game in round ${rounds}.`;
    case "unfinished":
      return `The game is unfinished after ${length}.`;
  }
}
