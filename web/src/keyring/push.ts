import { api } from "../api/client";
import { keyringApi } from "../api/keyring";
import { toBase64url } from "../model/base64url";
import { keyring, noteOn, ownKey } from "./keyring";

export const canNotify = isSecureContext && "Notification" in window;
export const canPush = canNotify && "serviceWorker" in navigator && "PushManager" in window;

async function subscribe(serverKey: string) {
  await navigator.serviceWorker.register("sw.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const earlier = await pushManager.getSubscription();
  if (earlier && toBase64url(earlier.options.applicationServerKey ?? new ArrayBuffer(0)) !== serverKey)
    await earlier.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: serverKey }).catch(() => {
    throw new Error("This browser cannot reach its push service. You will be notified only while a tab has the game open.");
  });
  const { endpoint, keys } = subscription.toJSON();
  const key = await ownKey();
  noteOn(key, { endpoint, contacts: await keyringApi.push(key, { endpoint: subscription.endpoint, ...keys }) });
}

/** Asks for leave to notify and, where the browser can, for notices with the page closed. */
export async function startPush(serverKey: string) {
  if ((await Notification.requestPermission()) === "granted" && canPush) await subscribe(serverKey);
}

export async function stopPush() {
  const { key, endpoint } = keyring.get();
  if (!key || !endpoint) return;
  noteOn(key, { endpoint: undefined, contacts: await keyringApi.push(key, { endpoint, stop: true }) });
}

/** Subscribes again, since a browser may change its address and a server its key. */
export async function renewPush() {
  if (!keyring.get().endpoint || !canPush) return;
  if (Notification.permission === "granted") await subscribe((await api.catalogue()).push_key);
  else await stopPush();
}

/** Takes a game's notices off the screen. */
export async function dismissNotices(game: string) {
  if (!canPush) return;
  const registration = await navigator.serviceWorker.getRegistration();
  for (const notice of (await registration?.getNotifications({ tag: game })) ?? []) notice.close();
}
