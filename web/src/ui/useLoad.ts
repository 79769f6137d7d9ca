import { useEffect, useState } from "preact/hooks";

export interface Loaded<T> {
  value?: T;
  error?: Error;
  /** Whether the value, if there is one, was loaded for an earlier key. */
  stale: boolean;
}

/** Loads a value, and again whenever the key changes. An undefined key loads nothing. */
export function useLoad<T>(key: string | undefined, load: () => Promise<T>, delay = 0): Loaded<T> {
  const [got, setGot] = useState<{ key?: string; value?: T; error?: Error }>({});
  // The key stands for all that load depends on.
  useEffect(() => {
    if (key === undefined) return;
    let wanted = true;
    const timer = setTimeout(() => {
      load().then(
        (value) => wanted && setGot({ key, value }),
        (error: Error) => wanted && setGot({ key, error }),
      );
    }, delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  return { value: got.value, error: got.key === key ? got.error : undefined, stale: got.key !== key };
}
