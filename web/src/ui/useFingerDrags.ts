import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** How far a pointer may slip, in pixels, and still click. It must stay under the 8 at which Android begins to scroll. */
export const SLIP = 7;

/**
 * Keeps a finger's drags over an element from the browser: all of them, or the sideways ones, so that the page still scrolls.
 * `touch-action` is not enough: Chromium takes a quick drag for a fling though nothing moves, and spends the next tap on stopping it.
 */
export function useFingerDrags(ref: RefObject<Element | null>, which: "all" | "sideways", onDrag?: (finger: Touch) => void) {
  const latest = useRef(onDrag);
  latest.current = onDrag;
  useLayoutEffect(() => {
    const follow = (start: TouchEvent) => {
      const from = start.changedTouches[0];
      if (!from) return;
      let kept = false;
      const move = (e: TouchEvent) => {
        const finger = [...e.touches].find(({ identifier }) => identifier === from.identifier);
        if (!finger || !e.cancelable) return;
        const [across, down] = [Math.abs(finger.clientX - from.clientX), Math.abs(finger.clientY - from.clientY)];
        // Chromium offers only the first move that it reports. Other browsers also report the wobble of a tap, which must still click.
        const isDrag = e.touches.length > 1 || Math.hypot(across, down) >= SLIP;
        kept ||= isDrag && (which === "all" || across > down);
        if (!kept) return;
        e.preventDefault();
        latest.current?.(finger);
      };
      const touching = new AbortController();
      const { signal } = touching;
      const lift = (e: TouchEvent) => e.targetTouches.length === 0 && touching.abort();
      // A touch goes on with what it began on, even once that is drawn anew and its events no longer rise to the element.
      const touched = from.target as HTMLElement;
      touched.addEventListener("touchmove", move, { signal, passive: false });
      touched.addEventListener("touchend", lift, { signal });
      touched.addEventListener("touchcancel", lift, { signal });
    };
    const element = ref.current as HTMLElement | null;
    element?.addEventListener("touchstart", follow, { passive: false });
    return () => element?.removeEventListener("touchstart", follow);
  }, [ref, which]);
}
