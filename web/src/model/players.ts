import { capital } from "./words";

export const HUMAN = "human";

/** The opponents offered first, weakest first. Each is the name of a strategy. */
export const LEVELS = ["easy", "medium", "hard", "expert"];

/** The strategy that takes a seat when its person is away. */
export const STAND_IN = "medium";

export const botName = (player: string): string => `${capital(player)} bot`;

/** Returns strategies to choose from, the levels first. */
export function botOptions(strategies: { name: string }[]): [string, string][] {
  const names = strategies.map(({ name }) => name);
  return [...new Set([...LEVELS.filter((name) => names.includes(name)), ...names])].map((name) => [name, botName(name)]);
}
