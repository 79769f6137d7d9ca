import type { Rules } from "../model/wire";

export interface Preset {
  name: string;
  about: string;
  rules: Rules;
}

export const PRESETS: Preset[] = [
  { name: "Classic", about: "Turns, dice and cards, to the last player standing.", rules: {} },
  {
    name: "Short",
    about: "Ten rounds with free movement. The most land comes first.",
    rules: { fortify: "connected", "max-rounds": "10" },
  },
  { name: "Simultaneous", about: "Secret orders, alliances and no dice. Nobody waits.", rules: { mode: "simultaneous" } },
  { name: "No dice", about: "Turns in which the larger army always wins.", rules: { combat: "schmittberger", cards: "fixed" } },
];

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];

/** The seconds that a turn may be given, by the kind of game. The second of each is its default. */
export const TIMES = {
  none: [0, 0],
  live: [MINUTE, 2 * MINUTE, 3 * MINUTE, 5 * MINUTE, 10 * MINUTE],
  post: [12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, HOUR, 4 * HOUR],
};
