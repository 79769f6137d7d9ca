import { number } from "../model/words";

/** Digits, which may be grouped in thousands as the page itself writes them. */
const WHOLE = /^(\d+|[1-9]\d{0,2}(,\d{3})+)$/;

/** Returns the whole number that was typed, or else what is wrong with it. Nothing is rounded or brought into range. */
export function readWhole(text: string, least: number, most: number): number | string {
  const typed = WHOLE.test(text.trim()) ? Number(text.replaceAll(",", "")) : Number.NaN;
  if (typed >= least && typed <= most) return typed;
  return least === most ? `It can only be ${number(least)}.` : `Type a whole number from ${number(least)} to ${number(most)}.`;
}
