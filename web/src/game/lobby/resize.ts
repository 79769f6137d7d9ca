import { api } from "../../api/client";
import type { State } from "../../api/types";
import type { Rules, Seat } from "../../model/wire";
import { stored } from "../../ui/stored";
import type { Sitting } from "../host/sitting";

/** The rules that a game gave up for a number of seats that they did not suit. */
const setAside = stored<{ game?: string; rules?: Rules }>("rules-set-aside", {});

export const forgetRulesSetAside = () => setAside.set({});

/** Returns a game's rules without those at their defaults, which must follow a change of mode or of the number of seats. */
export async function chosenRules({ rules, seats }: State): Promise<Rules> {
  const usual = (await api.rulesForm(seats.length, { mode: rules.mode })).rules;
  return Object.fromEntries(Object.entries(rules).filter(([name, value]) => name === "mode" || value !== usual[name]));
}

/** A change of the number of seats that some of the rules would not survive. */
export interface Misfit {
  removed?: Seat;
  unmet: string[];
  /** The fewest seats to add that the rules would suit, if there is room for them. */
  suited?: number;
}

/** Adds seats, or removes the one given. The rules stay as far as they can, and the rest return once they can. */
export async function resize({ session, state }: Sitting, removed?: Seat, added = 1) {
  const earlier = setAside.get();
  const wanted = { ...(earlier.game === state.id ? earlier.rules : {}), ...(await chosenRules(state)) };
  for (let n = 1; n <= added; n++) {
    const { rules } = await api.rulesForm(state.seats.length + (removed === undefined ? n : -1), wanted);
    await session.api.manage({ type: removed === undefined ? "add_seat" : "remove_seat", seat: removed, rules });
    const unplayed = Object.entries(wanted).filter(([name, value]) => rules[name] !== value);
    setAside.set({ game: state.id, rules: Object.fromEntries(unplayed) });
  }
}

/** Adds a seat, or removes the one given, if all the rules can stay. Otherwise it changes nothing, and returns why. */
export async function resizeIfSuited(sitting: Sitting, removed?: Seat): Promise<Misfit | undefined> {
  const chosen = await chosenRules(sitting.state);
  const seats = sitting.state.seats.length;
  const unmetWith = async (more: number) => (await api.rulesForm(seats + more, chosen)).unmet;
  const unmet = await unmetWith(removed === undefined ? 1 : -1);
  if (!unmet) return void (await resize(sitting, removed));
  for (let more = 2; removed === undefined && seats + more <= sitting.catalogue.palette.seats.length; more++) {
    if (!(await unmetWith(more))) return { unmet, suited: more };
  }
  return { removed, unmet };
}
