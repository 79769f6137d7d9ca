import { number } from "../model/words";

/** Returns the whole number that was typed, or else what is wrong with it. Nothing is rounded or brought into range. */
export function readWhole(text: string, least: number, most: number): number | string {
  const typed = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
  if (typed >= least && typed <= most) return typed;
  return least === most ? `It can only be ${number(least)}.` : `Type a whole number from ${number(least)} to ${number(most)}.`;
}
