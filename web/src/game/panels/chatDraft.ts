// What a seat has typed and not yet got through. It outlasts the chat's tab, and a reload.
import { gameApi, pause, Refusal, token } from "../../api/client";
import type { Message } from "../../api/types";
import { NOBODY, type Seat } from "../../model/wire";
import { stored } from "../../ui/stored";

interface Unsent {
  request: string;
  text: string;
  to: Seat;
  /** Why the server will not take it. */
  refusal?: string;
}

export interface Draft {
  to: Seat;
  text: string;
  unsent: Unsent[];
  /** The number of the last team message that has been followed. */
  followed?: number;
}

/** Stands for the whole team as an addressee. */
export const TEAM: Seat = -2;

const RETRY_MS = 2000;

export const chatDrafts = stored<Partial<Record<string, Draft>>>("chat", {});

const sending = new Set<string>();

/** Names a seat by its secret, since its number may change in a lobby. */
export const chatKey = (id: string, secret: string): string => `${id}:${secret.slice(-8)}`;

/** The draft of the seat that a secret opens. */
export function chatDraft(id: string, secret: string) {
  const key = chatKey(id, secret);
  const get = (): Draft => chatDrafts.get()[key] ?? { to: NOBODY, text: "", unsent: [] };
  const change = (part: Partial<Draft>) => {
    const next = { ...get(), ...part };
    const blank = next.to === NOBODY && !next.text && next.unsent.length === 0 && next.followed === undefined;
    chatDrafts.set({ ...chatDrafts.get(), [key]: blank ? undefined : next });
  };
  const discard = ({ request }: Unsent) => change({ unsent: get().unsent.filter((line) => line.request !== request) });
  const next = () => get().unsent.find((line) => !line.refusal);

  /** Sends the waiting lines in order, each until it is answered. */
  async function flush() {
    if (sending.has(key)) return;
    sending.add(key);
    for (let line = next(); line; line = next()) {
      const { request, text, to } = line;
      try {
        await gameApi(id, secret).say(request, text, to === TEAM ? { team: true } : to === NOBODY ? {} : { to });
        discard(line);
      } catch (error) {
        const refusal = error instanceof Refusal && !error.passing ? error.message : undefined;
        if (refusal) change({ unsent: get().unsent.map((other) => (other.request === request ? { ...other, refusal } : other)) });
        else await pause(RETRY_MS);
      }
    }
    sending.delete(key);
  }

  function submit() {
    const { text, to, unsent } = get();
    if (text.trim() === "") return;
    change({ text: "", unsent: [...unsent, { request: token(), text, to }] });
    void flush();
  }

  /** Turns a public draft to the team, once for each team message, unless the seat has since spoken to others. */
  function followTeam(messages: Message[], me: Seat) {
    const last = messages.findLast(({ team, from }) => team || from === me);
    const { to, followed = -1 } = get();
    if (last?.team && last.n > followed) change({ followed: last.n, to: to === NOBODY ? TEAM : to });
  }

  return { get, followTeam, change, discard, flush, submit };
}
