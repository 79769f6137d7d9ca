import { useLayoutEffect, useRef } from "preact/hooks";

/** A stepper is not among them: it keeps only its digits, so that a move's keys work while its number is typed. */
const TYPED_IN = "textarea, select, input:not([type=range], [type=radio], [type=checkbox], .stepper > input)";

/** Answers a key, unless it is typed into a field or a dialog is open. */
export function useHotkey(key: string | undefined, act: (e: KeyboardEvent) => void) {
  const latest = useRef(act);
  latest.current = act;
  useLayoutEffect(() => {
    if (!key) return;
    const listen = (e: KeyboardEvent) => {
      if (e.key.toLowerCase() !== key.toLowerCase() || e.defaultPrevented || e.ctrlKey || e.metaKey || e.altKey) return;
      const target = e.target as Element;
      const isField = target.matches(TYPED_IN) || (target.matches("input") && /^(\d|Arrow.*|Home|End)$/.test(e.key));
      if (isField || document.querySelector("dialog[open]")) return;
      e.preventDefault();
      latest.current(e);
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [key]);
}
