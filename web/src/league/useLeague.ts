import { useEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "../api/client";
import { forgetLink, leagueApi, privateLinks } from "../api/league";
import { useStored } from "../ui/stored";
import { toast } from "../ui/Toasts";
import { useLoad } from "../ui/useLoad";

const REFRESH_MS = 15_000;

/** Asks on behalf of an entrant, and if its link has been replaced, forgets that and asks as anybody would. */
export async function asEntrant<T>(name: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    forgetLink(name);
    toast(new Error(`The private link of ${name} no longer works. Ask for the new one.`));
    return load();
  }
}

/** Loads a value, and again every so often while the page is in sight. A later failure leaves the last value standing. */
export function useFresh<T>(key: string, load: () => Promise<T>) {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTick((n) => n + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const { value, error } = useLoad(`${tick} ${key}`, load);
  const kept = useRef(value);
  kept.current = value ?? kept.current;
  return { value: kept.current, error };
}

/** Follows the league. mine are the entrants whose private links this browser has. */
export function useLeague() {
  const { value, error } = useFresh("league", leagueApi.overview);
  return { league: value, error, mine: useStored(privateLinks).map(({ name }) => name) };
}
