import { useRef, useState } from "preact/hooks";
import { toast } from "./Toasts";

/** Runs one task at a time, and shows its failure. */
export function useTask(): [busy: boolean, run: (task: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  const mark = (is: boolean) => {
    running.current = is;
    setBusy(is);
  };
  return [
    busy,
    (task) => {
      if (running.current) return;
      mark(true);
      task()
        .catch(toast)
        .finally(() => mark(false));
    },
  ];
}
