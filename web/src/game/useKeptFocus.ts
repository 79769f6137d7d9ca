import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

type Focusable = HTMLElement | SVGElement;

/** Returns where a player at the keyboard goes on from: the map if something is to be picked there, and else the dock. */
function successor(dock: HTMLElement, lost: Focusable, picking: boolean): Focusable | null | undefined {
  const choice = dock.parentElement?.querySelector<SVGElement>(".piece.choice");
  return (
    (lost.isConnected ? lost.closest(".stepper")?.querySelector("input") : null) ??
    (picking ? choice : null) ??
    dock.querySelector<HTMLElement>(".controls .primary:not(:disabled)") ??
    dock.querySelector<HTMLElement>(".controls :is(button:enabled, a)") ??
    dock.querySelector<HTMLElement>(".extras .primary") ??
    dock.querySelector<HTMLElement>(".prompt")
  );
}

/** Passes the keyboard's focus on whenever the control that has it goes or is disabled, so that it never falls to the body. */
export function useKeptFocus(dock: RefObject<HTMLElement | null>, picking: boolean) {
  const latest = useRef(picking);
  latest.current = picking;
  useLayoutEffect(() => {
    const screen = dock.current?.parentElement;
    if (!screen) return;
    let byKeyboard = false;
    let last: Focusable | undefined;
    const rescue = () => {
      if (!byKeyboard || !last || !dock.current || document.querySelector("dialog[open]")) return;
      const parked = last === document.activeElement && last.matches(".prompt");
      const lost =
        (!last.isConnected || last.matches(":disabled")) && [last, document.body].some((e) => e === document.activeElement);
      if (parked || lost) successor(dock.current, last, latest.current)?.focus({ preventScroll: true });
    };
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    addEventListener("keydown", () => (byKeyboard = true), options);
    addEventListener("pointerdown", () => (byKeyboard = false), options);
    addEventListener("focusin", (e) => (last = e.target as Focusable), options);
    const watcher = new MutationObserver(rescue);
    watcher.observe(screen, { subtree: true, childList: true, attributeFilter: ["disabled"] });
    return () => {
      listening.abort();
      watcher.disconnect();
    };
  }, [dock]);
}
