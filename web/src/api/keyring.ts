// The routes of keyrings and mail. See docs/http-api.md.
import { send } from "./client";
import type { Seated } from "./types";

export interface Contacts {
  mail?: string;
  mail_notices: boolean;
  unconfirmed?: string;
  devices: number;
}

interface KeyringEdit {
  add?: Seated[];
  remove?: Seated[];
  keep?: Seated[];
}

export type MailRequest = { address: string } | { code: string } | { notices: boolean } | { forget: true };

const PATIENCE_MS = 20_000;

const post = async <T>(path: string, body: object = {}, secret?: string): Promise<T> =>
  (await send(path, { body, secret, signal: AbortSignal.timeout(PATIENCE_MS) })).json();

export const keyringApi = {
  create: () => post<{ key: string }>("/keyrings"),
  sync: (key: string, edit: KeyringEdit) =>
    post<{ seats: Seated[]; removed: Seated[]; contacts: Contacts }>("/keyring", edit, key),
  push: (key: string, device: { endpoint: string; p256dh?: string; auth?: string; stop?: true }) =>
    post<Contacts>("/keyring/push", device, key),
  mail: (key: string, request: MailRequest) => post<Contacts>("/keyring/mail", request, key),
  delete: (key: string) => post("/keyring/delete", {}, key),
  askToRecover: (address: string) => post("/mail/recover", { address }),
  recover: (token: string) => post<{ key: string }>(`/mail/recover/${encodeURIComponent(token)}`),
  stopMail: (token: string) => post(`/mail/stop/${encodeURIComponent(token)}`),
};
