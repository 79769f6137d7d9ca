import { api } from "../../api/client";
import type { State } from "../../api/types";
import type { Rules, Seat } from "../../model/wire";
import { list } from "../../model/words";
import { toast } from "../../ui/Toasts";
import type { Sitting } from "../host/sitting";

/** Returns a game's rules without those at their defaults, which must follow a change of mode or of the number of seats. */
export async function chosenRules({ rules, seats }: State): Promise<Rules> {
  const usual = (await api.rulesForm(seats.length, { mode: rules.mode })).rules;
  return Object.fromEntries(Object.entries(rules).filter(([name, value]) => name === "mode" || value !== usual[name]));
}

/** Adds a seat, or removes the one given. The rules stay as far as they can, and the host is told of any that cannot. */
export async function resize({ session, state }: Sitting, removed?: Seat) {
  const chosen = await chosenRules(state);
  const { rules } = await api.rulesForm(state.seats.length + (removed === undefined ? 1 : -1), chosen);
  const after = await session.api.manage({ type: removed === undefined ? "add_seat" : "remove_seat", seat: removed, rules });
  const lost = Object.keys(chosen).filter((name) => after.rules[name] !== chosen[name]);
  if (lost.length > 0) toast(`That number of players has changed the rules for ${list(lost)}.`);
}
