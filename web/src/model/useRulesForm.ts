import { api } from "../api/client";
import type { RulesForm } from "../api/types";
import { type Loaded, useLoad } from "../ui/useLoad";
import type { Rules } from "./wire";

/** Asks the server which options bear on a game with the rules wanted, and what each may be. */
export const useRulesForm = (players: number, wanted: Rules): Loaded<RulesForm> =>
  useLoad(JSON.stringify([players, wanted]), () => api.rulesForm(players, wanted));

/** Returns the rules that will be played for those wanted. It fails with the words of a field that cannot be read. */
export async function playedRules(players: number, wanted: Rules): Promise<Rules> {
  const { rules, fields } = await api.rulesForm(players, wanted);
  const problem = fields.find((field) => field.problem)?.problem;
  if (problem) throw new Error(problem);
  return rules;
}
