import { useEffect, useState } from "preact/hooks";

/** Renders again at an interval, and returns the time by a clock. */
export function useNow(clock: { now(): number }, everyMs: number): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return clock.now();
}
