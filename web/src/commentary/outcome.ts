import { seatName, type Table } from "../model/table";
import type { Result } from "../model/wire";
import { count } from "../model/words";

/** Says how a game ended. */
export function outcome(table: Table, { ending, winner, rounds }: Result): string {
  const length = count(rounds, "round");
  switch (ending) {
    case "won":
      return `${winner === table.me ? "You win" : `${seatName(table, winner)} wins`} after ${length}.`;
    case "drawn":
      return `A draw: nobody is left after ${length}.`;
    case "capped":
      return `The game stops at its limit of ${length}, with no winner.`;
    case "unfinished":
      return `The game is unfinished after ${length}.`;
  }
}
