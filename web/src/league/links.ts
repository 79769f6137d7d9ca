import { link } from "../router";

export const entrantLink = (name: string): string => link("league", "entrant", encodeURIComponent(name));

/** Returns the address of a game's replay or review, on behalf of an entrant if one is named. */
export const gameLink = (view: "replay" | "review", game: number, entrant?: string): string =>
  link("league", view, game, ...(entrant ? [encodeURIComponent(entrant)] : []));
