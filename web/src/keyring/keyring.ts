// Keeps this browser's seats in step with a keyring on the server, once its owner has asked for one.
import { Refusal } from "../api/client";
import { type Contacts, keyringApi, type MailRequest } from "../api/keyring";
import type { Seated } from "../api/types";
import { shareIfSeveral } from "../game/device/sharing";
import { mySeats, sameSeat } from "../memory";
import { stored } from "../ui/stored";
import { toast } from "../ui/Toasts";

interface Keyring {
  key: string;
  /** The seats that it had when it last answered, against which this browser's changes are found. */
  synced: Seated[];
  contacts: Contacts;
  /** The address at which it tells this device, if it does. */
  endpoint?: string;
}

// Servers under different paths of one site share the browser's storage, but not their keyrings.
export const keyring = stored<Partial<Keyring>>(`keyring${new URL(".", location.href).pathname}`, {});

const without = (seats: Seated[], others: Seated[]) => seats.filter((seat) => !others.some((other) => sameSeat(seat, other)));

/** Notes what a keyring has said, unless another has been taken up meanwhile. */
export function noteOn(key: string, news: Partial<Keyring>) {
  const held = keyring.get();
  if (held.key === key) keyring.set({ ...held, ...news });
}

async function exchange() {
  const { key, synced = [] } = keyring.get();
  if (!key) return;
  const mine = mySeats.get().map(({ id, seat, secret }) => ({ id, seat, secret }));
  const add = without(mine, synced);
  const answer = await keyringApi.sync(key, { add, keep: without(mine, add), remove: without(synced, mine) }).catch((error) => {
    if (!(error instanceof Refusal && error.code === "unauthorized")) throw error;
  });
  if (keyring.get().key !== key) return;
  if (!answer) {
    keyring.set({});
    return toast("Your private link has been withdrawn, and its notices have stopped. This device keeps its games.");
  }
  // The seats go first: another tab that saw only the second change would take the new ones for removed.
  const arrived = without(answer.seats, [...mine, ...mySeats.get()]);
  if (arrived.length + answer.removed.length > 0) mySeats.set([...arrived, ...without(mySeats.get(), answer.removed)]);
  for (const { id } of arrived) shareIfSeveral(id);
  noteOn(key, { synced: answer.seats, contacts: answer.contacts });
}

let queue: Promise<unknown> = Promise.resolve();

function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const result = queue.then(task, task);
  queue = result;
  return result;
}

/** Sends this browser's changes and takes those of other devices. What fails is sent the next time. */
export const sync = () => inTurn(exchange);

/** Takes up a keyring, and adds this browser's seats to it. */
export async function adopt(key: string) {
  keyring.set({ key });
  await sync();
}

/** Returns the key, making a keyring if there is none. */
export async function ownKey(): Promise<string> {
  const held = keyring.get();
  if (held.key) return held.key;
  const { key } = await keyringApi.create();
  await adopt(key);
  return key;
}

export async function changeMail(request: MailRequest) {
  const key = await ownKey();
  await inTurn(async () => noteOn(key, { contacts: await keyringApi.mail(key, request) }));
}

export async function withdraw(key: string) {
  await keyringApi.delete(key);
  keyring.set({});
}

const RETRY_MS = 30_000;

/** Syncs now, and whenever the seats change. */
export function keepInStep() {
  let retry: number | undefined;
  const attempt = () => {
    clearTimeout(retry);
    sync().catch((error) => {
      if (error instanceof Refusal && error.passing) retry = setTimeout(attempt, RETRY_MS);
    });
  };
  mySeats.listeners.add(attempt);
  addEventListener("online", attempt);
  attempt();
}
