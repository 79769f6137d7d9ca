import { useState } from "preact/hooks";

/** State that goes back to its initial value whenever the scope changes. */
export function useScoped<T>(scope: string | number, initial: T): [T, (value: T) => void] {
  const [held, setHeld] = useState<{ scope: string | number; value: T }>();
  return [held?.scope === scope ? held.value : initial, (value) => setHeld({ scope, value })];
}
