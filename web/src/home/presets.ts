import type { Rules } from "../model/wire";

export interface Preset {
  name: string;
  about: string;
  rules: Rules;
  /** The seats that choosing it brings the game up to, and what to say if the server finds that they do not suit it. */
  seats?: { least: number; needs: string };
}

export const PRESETS: Preset[] = [
  { name: "Classic", about: "Turns, dice and cards, to the last player standing.", rules: {} },
  {
    name: "Short",
    about: "Take the most land in ten rounds, moving freely. Favours late seats.",
    rules: { fortify: "connected", "max-rounds": "10" },
  },
  { name: "Simultaneous", about: "Secret orders, alliances and no dice. Nobody waits.", rules: { mode: "simultaneous" } },
  { name: "No dice", about: "Turns in which the larger army always wins.", rules: { combat: "schmittberger", cards: "fixed" } },
  {
    name: "Doubles",
    about: "Seats 1 and 3 against 2 and 4. Partners win together.",
    rules: { teams: "2", fortify: "connected" },
    seats: { least: 4, needs: "two equal teams: four, six or eight players" },
  },
  {
    name: "Capitals",
    about: "Name a capital, guard it with three dice, and take the rest.",
    rules: { goal: "capitals", "defence-dice": "capitals" },
  },
  {
    name: "Missions",
    about: "Each has a secret mission. The first to carry it out wins.",
    rules: { goal: "missions" },
    seats: { least: 3, needs: "three or more players" },
  },
  { name: "Fog", about: "You see only your own land and what borders it.", rules: { fog: "on" } },
  { name: "Quick", about: "The first to hold 70% of the land wins.", rules: { goal: "share" } },
];
