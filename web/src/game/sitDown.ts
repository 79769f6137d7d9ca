import { gameApi, Refusal, token } from "../api/client";
import type { Seated } from "../api/types";
import { lastSeen, myName, remember } from "../memory";
import { NOBODY } from "../model/wire";
import { link } from "../router";
import { stored } from "../ui/stored";

export const seatLink = ({ id, seat }: Seated): string => (seat === NOBODY ? link("game", id) : link("game", id, seat));

/** Remembers a seat in a new game, which is to be shown from its first move, and returns its address. */
export function sitDown(seated: Seated): string {
  remember(seated);
  lastSeen.set({ [seated.id]: 1, ...lastSeen.get() });
  return seatLink(seated);
}

/** By invitation, the secret of a request for a seat that has had no answer yet. */
const unanswered = stored<Partial<Record<string, string>>>("joining", {});

export const isJoining = (invite: string): boolean => unanswered.get()[invite] !== undefined;

/** Asks for a seat and remembers it. The secret is stored first, so that after a reload the same request finds the same seat. */
export async function takeSeat(id: string, invite: string, secret = unanswered.get()[invite] ?? token()): Promise<Seated> {
  const note = (pending?: string) => unanswered.set({ ...unanswered.get(), [invite]: pending });
  note(secret);
  try {
    const seated = await gameApi(id).join({ invite, name: myName.get().trim(), secret });
    remember(seated);
    note();
    return seated;
  } catch (error) {
    if (error instanceof Refusal && !error.passing) note();
    throw error;
  }
}
