// As much of a browser as the page's logic touches, for unit tests. Whatever draws is tested in a real one.
const events = new EventTarget();
const items = new Map<string, string>();

Object.assign(globalThis, {
  addEventListener: events.addEventListener.bind(events),
  removeEventListener: events.removeEventListener.bind(events),
  dispatchEvent: events.dispatchEvent.bind(events),
  document: Object.assign(new EventTarget(), { hidden: false }),
  location: new URL("http://localhost/"),
  matchMedia: () => ({ matches: false }),
  localStorage: {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => items.set(key, value),
    removeItem: (key: string) => items.delete(key),
    clear: () => items.clear(),
  },
});
