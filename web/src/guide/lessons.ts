import type { You } from "../api/types";
import { heldBy } from "../model/holdings";
import { at, best } from "../model/list";
import { hasDice, landsOf, type Table } from "../model/table";
import type { Position } from "../model/wire";
import { armies } from "../model/words";
import { VARIANT_LESSONS } from "./variants";

/** The decision that a player has in hand. */
export interface Situation {
  table: Table;
  position: Position;
  you: You;
  stage?: string;
  /** Whether both ends of a move are chosen. */
  aimed: boolean;
}

export interface Lesson {
  /** The name under which it is remembered as seen. */
  id: string;
  title: string;
  matters(now: Situation): boolean;
  text(now: Situation): string;
}

const hand = ({ position, you }: Situation) => at(position.seats, you.seat).cards;

/** Returns the paying continent of which the player lacks the fewest territories, if they hold any of one. */
function nearestContinent({ table, position, you }: Situation) {
  const held = new Set(heldBy(position, you.seat));
  const continents = table.map.continents.map((continent, c) => {
    const lands = landsOf(table, c);
    return { ...continent, size: lands.length, held: lands.filter((t) => held.has(t)).length };
  });
  return best(continents, ({ bonus, size, held }) => (bonus > 0 && held > 0 ? held - size : -Infinity));
}

function continentText(now: Situation): string {
  const { name = "", bonus = 0, size = 0, held = 0 } = nearestContinent(now) ?? {};
  return held === size
    ? `You hold all of ${name}. It pays ${armies(bonus)} more each time you begin with it whole, so guard its borders.`
    : `Hold a whole continent and it pays you every turn. You have ${held} of the ${size} territories of ${name}, which pays ${armies(bonus)}.`;
}

/** The ideas of the game. Where several matter at once, the first is told first. */
const LESSONS: Lesson[] = [
  ...VARIANT_LESSONS,
  {
    id: "place",
    title: "Build up one army",
    matters: ({ position, stage }) => position.phase === "place" || stage === "Deploy",
    text: () =>
      "The ringed counters are yours, and their numbers are armies. Put the new ones together, next to a weak enemy: one big army does more than many small ones.",
  },
  {
    id: "stay",
    title: "One army stays behind",
    matters: ({ position, aimed, you }) => position.phase === "attack" && !aimed && you.targets.length > 0,
    text: () =>
      "So only a territory with two or more can attack. Pick yours, then a neighbour. Attack as often as you like, or not at all.",
  },
  {
    id: "blitz",
    title: "Roll or blitz",
    matters: ({ position, aimed, table }) => position.phase === "attack" && aimed && hasDice(table.rules),
    text: () =>
      "The highest dice are compared, each loser gives up an army, and ties go to the defender. Roll throws once. Blitz keeps throwing until the battle is decided.",
  },
  {
    id: "occupy",
    title: "Move in",
    matters: ({ position }) => position.phase === "occupy",
    text: ({ table }) =>
      `Send many to attack on from there${table.rules.advance === "trench" ? " in your next turn" : ""}. Leave more behind if the territory that they came from still borders an enemy.`,
  },
  {
    id: "fortify",
    title: "One last move",
    matters: ({ position, table }) => position.phase === "fortify" && table.rules.fortify !== "unlimited",
    text: () => "Armies far from an enemy do nothing. You may bring some nearer to the front before the others play.",
  },
  {
    id: "forced",
    title: "A full hand must be traded",
    matters: ({ position }) => position.phase === "trade",
    text: () =>
      "Any five cards hold a set, and with that many you must trade before you go on. The best set is already chosen for you.",
  },
  {
    id: "trade",
    title: "You have a set",
    matters: ({ position, you }) => position.phase === "place" && you.choices.some(({ type }) => type === "trade"),
    text: ({ table }) =>
      `Trade it for armies now, or keep it until you need them. ${table.rules.cards !== "fixed" && !table.rules["card-cap"] ? "Every set that anyone trades makes the next pay more. " : ""}With five cards you must trade.`,
  },
  {
    id: "cards",
    title: "You earned a card",
    matters: (now) => now.position.phase === "place" && hand(now).length > 0,
    text: () => "You get one for each turn in which you take a territory. Three alike, or one of each kind, trade for armies.",
  },
  {
    id: "march",
    title: "Everyone moves at once",
    matters: ({ stage }) => stage === "March",
    text: () =>
      "Your orders are secret until all have sealed. There are no dice: the larger army wins, but its target may have been reinforced, or may be marching on you.",
  },
  {
    id: "continents",
    title: "Continents pay",
    matters: (now) =>
      now.position.round > 1 &&
      !now.aimed &&
      ["place", "attack", "orders"].includes(now.position.phase) &&
      !!nearestContinent(now),
    text: continentText,
  },
];

/** Returns the lesson to show: the one being read while it matters, or else the first that matters and has not been seen. */
export function lessonFor(now: Situation, seen: string[], reading?: Lesson): Lesson | undefined {
  return reading?.matters(now) ? reading : LESSONS.find((lesson) => !seen.includes(lesson.id) && lesson.matters(now));
}
