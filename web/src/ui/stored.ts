import { useLayoutEffect, useState } from "preact/hooks";

/** A value that outlives the page and is shared between tabs. Where storage is refused, it lasts as long as the page. */
export function stored<T>(name: string, initial: T) {
  const key = `sortie.${name}`;
  const listeners = new Set<(value: T) => void>();
  const read = (otherwise: T): T => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  };
  let value = read(initial);
  const tell = (next: T) => {
    value = next;
    for (const listener of listeners) listener(next);
  };
  addEventListener("storage", (e) => e.key === key && tell(read(value)));
  return {
    get: () => value,
    set(next: T) {
      tell(next);
      try {
        localStorage.setItem(key, JSON.stringify(next));
      } catch {
        // Kept in memory.
      }
    },
    listeners,
  };
}

export function useStored<T>(store: ReturnType<typeof stored<T>>): T {
  const [, setSeen] = useState(store.get);
  useLayoutEffect(() => {
    store.listeners.add(setSeen);
    setSeen(store.get());
    return () => void store.listeners.delete(setSeen);
  }, [store]);
  return store.get();
}
