import { api } from "../api/client";
import type { RulesForm } from "../api/types";
import { type Loaded, useLoad } from "../ui/useLoad";
import type { Rules } from "./wire";

/** Asks the server which options bear on a game with the rules wanted, and what each may be. */
export const useRulesForm = (players: number, wanted: Rules): Loaded<RulesForm> =>
  useLoad(JSON.stringify([players, wanted]), () => api.rulesForm(players, wanted));
