// How the options of the rules are worded, and when each is worth asking about. The server has the last word.
import { isSimultaneous } from "./table";
import type { Rules } from "./wire";
import { capital } from "./words";

const LABELS: Partial<Record<string, string>> = {
  setup: "Set-up",
  neutral: "Neutral side",
  "build-every": "Rounds per income",
  "max-rounds": "Round limit",
};

const MEANINGS: Partial<Record<string, string>> = {
  turns: "One player moves at a time.",
  simultaneous: "Everyone writes secret orders, and all march at once.",
  dice: "Up to three dice against two.",
  schmittberger: "No dice. The larger force wins, and loses nothing if it is twice the other.",
  rognlie: "No dice. The larger force wins, less the size of the other.",
  coalition: "No dice. As Schmittberger, and armies may fight for another player.",
  quick: "Territories are dealt and armies spread at random.",
  deal: "Territories are dealt; you add your armies one by one.",
  claim: "You claim territories, then add your armies one by one.",
  escalating: "Sets pay 4, 6, 8, 10, 12, 15, then 5 more each.",
  fixed: "Sets pay 4, 6, 8 or 10, by their symbols.",
  adjacent: "Armies move to a neighbour.",
  connected: "Armies move along any path of your own land.",
};

export const optionLabel = (name: string): string => LABELS[name] ?? capital(name);

export const valueLabel = capital;

export const meaning = (value: string): string | undefined => MEANINGS[value];

export function applies(name: string, rules: Rules, players: number): boolean {
  switch (name) {
    case "setup":
    case "cards":
    case "fortify":
      return !isSimultaneous(rules);
    case "build-every":
      return isSimultaneous(rules);
    case "losses":
      return isSimultaneous(rules) && rules.combat === "schmittberger";
    case "neutral":
      return players === 2;
    default:
      return true;
  }
}

/** Returns an option's values that suit the mode, the default first. */
export function valuesFor(name: string, values: string[], rules: Rules): string[] {
  if (name !== "combat") return values;
  return isSimultaneous(rules)
    ? values.filter((value) => value !== "dice").reverse()
    : values.filter((value) => value !== "coalition");
}
