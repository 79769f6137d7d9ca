import { useRef, useState } from "preact/hooks";
import { toast, withdraw } from "./Toasts";

/** Runs one task at a time, and shows its failure until the next try. */
export function useTask(): [busy: boolean, run: (task: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  const failure = useRef<unknown>(undefined);
  const fail = (error: unknown) => {
    failure.current = error;
    toast(error);
  };
  const mark = (is: boolean) => {
    running.current = is;
    setBusy(is);
  };
  return [
    busy,
    (task) => {
      if (running.current) return;
      mark(true);
      if (failure.current) withdraw(failure.current);
      task()
        .catch(fail)
        .finally(() => mark(false));
    },
  ];
}
