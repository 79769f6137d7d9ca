import type { Standing } from "../api/types";
import { seatName, type Table } from "../model/table";
import type { Result, Seat } from "../model/wire";
import { namesOf } from "./teams";

export const winnersOf = ({ winner, winners }: Result): Seat[] => winners ?? (winner < 0 ? [] : [winner]);

/** Says which team has won. */
export function teamWins(table: Table, result: Result): string {
  const winners = winnersOf(result);
  if (winners.includes(table.me)) return "Your team wins";
  return `${namesOf(table, winners)} ${winners.length > 1 ? "win" : "wins"}`;
}

/** Says how the winner met the game's goal. It is empty if the game ended in any other way. */
export function goalMet(table: Table, { winner }: Result, standings: Standing[] = []): string {
  const { goal, mission, team } = standings[winner] ?? {};
  if (!goal || goal.have < goal.need) return "";
  const who = team ? `Team ${team}` : seatName(table, winner);
  if (mission) return `${who} carried out a secret mission: ${mission}.`;
  if (table.rules.goal === "capitals") return `${who} holds every capital.`;
  return `${who} holds ${goal.have} of the ${table.map.territories.length} territories, and needed ${goal.need}.`;
}
