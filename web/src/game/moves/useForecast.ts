import { api } from "../../api/client";
import { at } from "../../model/list";
import type { Territory } from "../../model/wire";
import { armies } from "../../model/words";
import { useLoad } from "../../ui/useLoad";
import type { Turn } from "./move";

/** Says how a diceless battle would end between so many of the player's armies and those now on a territory. */
export function useForecast(turn: Turn | undefined, to: Territory | undefined, sent: number): string {
  const defenders = turn && to !== undefined ? at(turn.position.armies, to) : 0;
  const forces = [
    { seat: 0, armies: sent },
    { seat: 1, armies: defenders, defender: true },
  ];
  const combat = turn?.table.rules.combat ?? "";
  const losses = turn?.table.rules.losses;
  const { value, stale, error } = useLoad(
    defenders > 0 ? `${sent}:${defenders}` : undefined,
    () => api.fight({ combat, losses, forces }),
    80,
  );
  if (defenders === 0) return "you take it unopposed";
  if (error) return "the result cannot be worked out now";
  if (!value || stale) return "…";
  return value.holder === 0
    ? `you take it with ${armies(at(value.survivors, 0))} left`
    : `it holds with ${armies(at(value.survivors, 1))} left`;
}
