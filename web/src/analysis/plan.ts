// A whole turn on the map.
import type { Arrow, Scene } from "../board/scene";
import { shownTogether } from "../board/shownTogether";
import { placementsOf } from "../game/moves/advice";
import { additionBadges } from "../game/moves/handful";
import { reinforced } from "../model/holdings";
import type { Action, DrawnMap, Holdings, Seat } from "../model/wire";

/** Shows a seat's actions: its placements as badges, its attacks as numbered arrows, and other moves with their armies. */
export function planOnTheMap(
  { geometry }: DrawnMap,
  holdings: Holdings,
  seat: Seat,
  actions: Action[],
): Scene & { holdings: Holdings } {
  const placed = placementsOf(actions);
  const attacks: Arrow[] = [];
  const moves: Arrow[] = [];
  for (const action of actions) {
    if (!("from" in action)) continue;
    const { from, to } = action;
    if (action.type === "send") moves.push({ from, to, seat, ally: action.for, label: String(action.armies) });
    else if (attacks.some((arrow) => arrow.from === from && arrow.to === to)) continue;
    else if (action.type === "attack") attacks.push({ from, to, seat, label: `#${attacks.length + 1}` });
    else moves.push({ from, to, seat, label: `+${action.armies}` });
  }
  const arrows = [...attacks, ...moves];
  const claimed = actions.flatMap((action) => (action.type === "claim" ? [action.to] : []));
  const places = [...new Set([...claimed, ...placed.keys(), ...arrows.flatMap(({ from, to }) => [from, to])])];
  return {
    holdings: reinforced(holdings, placed),
    badges: additionBadges(placed),
    arrows,
    chosen: claimed,
    spotlight: places,
    ...shownTogether(geometry, places),
  };
}

/** Returns the first actions of a plan that are one step at the table: all its placing, or else one move. */
export function nextStep(actions: Action[]): Action[] {
  const placing = actions.findIndex(({ type }) => type !== "place");
  if (placing !== 0) return placing < 0 ? actions : actions.slice(0, placing);
  return actions.slice(0, actions[0]?.type === "end_attack" ? 2 : 1);
}
