// The service worker shows notices while the page is closed. It caches nothing, so the page is always the server's own.
declare const self: ServiceWorkerGlobalScope;

interface Notice {
  game: string;
  title: string;
  body: string;
  link: string;
}

self.addEventListener("install", () => void self.skipWaiting());

self.addEventListener("push", (event) => {
  const notice: Notice | undefined = event.data?.json();
  if (!notice) return;
  const options = { body: notice.body, tag: notice.game, renotify: true, icon: "icon-192.png", data: notice.link };
  event.waitUntil(self.registration.showNotification(notice.title, options));
});

async function open(notification: Notification) {
  const address = new URL(notification.data, self.registration.scope).href;
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const showing = windows.find((window) => window.url === address);
  await (showing ? showing.focus() : self.clients.openWindow(address));
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification));
});

export {};
