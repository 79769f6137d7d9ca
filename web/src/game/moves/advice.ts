// A hint's actions in words and on the map: all that "Do it" will send.
import type { Scene } from "../../board/scene";
import { shownTogether } from "../../board/shownTogether";
import { reinforced } from "../../model/holdings";
import { at, sum } from "../../model/list";
import { placeName, type Table } from "../../model/table";
import type { Action, Order, Position, Territory } from "../../model/wire";
import { armies, capital, count, list } from "../../model/words";
import { additionBadges } from "./handful";
import { placedBy } from "./placement";

export const untilStop = (stopAt: number): string =>
  stopAt > 0 ? `until it falls or you are down to ${count(stopAt, "attacker")}` : "until it falls or you have no attacker left";

export const isOrder = (action: Action): action is Order => action.type === "place" || action.type === "send";

export const placementsOf = (actions: Action[]): Map<Territory, number> =>
  placedBy(actions.flatMap((action) => (action.type === "place" ? [[action.to, action.armies]] : [])));

function describe(table: Table, action: Action): string[] {
  const name = (t: Territory) => placeName(table, t);
  switch (action.type) {
    case "claim":
      return [`${table.rules.goal === "capitals" ? "choose" : "claim"} ${name(action.to)}`];
    case "trade": {
      const shown = action.cards.map((card) => at(table.map.cards, card));
      return [
        `trade ${list(shown.map(({ symbol, territory }) => (territory >= 0 ? name(territory) : symbol === "wild" ? "a wild" : symbol)))}`,
      ];
    }
    case "attack":
      if (action.stop_at !== undefined) return [`blitz ${name(action.to)} ${untilStop(action.stop_at)}`];
      if (action.armies !== undefined) return [`attack ${name(action.to)} with ${armies(action.armies)}`];
      return [
        action.dice ? `roll ${count(action.dice, "die", "dice")} at ${name(action.to)}` : `go all in on ${name(action.to)}`,
      ];
    case "defend":
      return [`defend with ${count(action.dice, "die", "dice")}`];
    case "occupy":
      return [`move ${armies(action.armies)} in`];
    case "fortify":
      return [
        `move ${armies(action.armies)} from ${name(action.from)} to ${name(action.to)}`,
        ...(table.rules.fortify === "unlimited" ? [] : ["end your turn"]),
      ];
    case "end_attack":
      return ["end your attacks"];
    case "end_turn":
      return ["end your turn"];
    default:
      return [];
  }
}

export function adviceInWords(table: Table, actions: Action[], preface = ""): string {
  const places = [...placementsOf(actions)].map(([to, n]) => `${n} on ${placeName(table, to)}`);
  const columns = actions.flatMap((action) => (action.type === "send" ? [action.armies] : []));
  const parts = [
    ...(places.length > 0 ? [`place ${list(places)}`] : []),
    ...(columns.length > 0 ? [`send ${armies(sum(columns))} in ${count(columns.length, "column")}`] : []),
    ...actions.flatMap((action) => describe(table, action)),
  ];
  return capital(`${preface}${parts.join(", and ") || "give no orders"}.`);
}

/** Shows the board as the actions would leave it, as far as no dice decide that. */
export function adviceOnTheMap(table: Table, position: Position, actions: Action[]): Scene {
  const placed = placementsOf(actions);
  const changes = new Map(placed);
  const arrows: NonNullable<Scene["arrows"]> = [];
  const chosen = new Set<Territory>();
  for (const action of actions) {
    const moving = action.type === "occupy" && position.battle ? { ...position.battle, ...action } : action;
    if ("to" in moving) chosen.add(moving.to);
    if (!("from" in moving)) continue;
    const { from, to, armies: moved } = moving;
    chosen.add(from);
    arrows.push({ from, to, seat: table.me, ally: moving.type === "send" ? moving.for : undefined, label: moved?.toString() });
    if (moved && action.type === "send") changes.set(from, (changes.get(from) ?? 0) - moved);
    if (moved && (action.type === "occupy" || action.type === "fortify")) changes.set(from, -moved).set(to, moved);
  }
  return {
    holdings: reinforced(position, changes),
    badges: additionBadges(placed),
    arrows,
    chosen: [...chosen],
    // A single move is shown close up even if it crosses the map's edge.
    ...(actions.length === 1 ? { follow: [...chosen], closely: chosen.size > 0 } : shownTogether(table.geometry, [...chosen])),
  };
}
