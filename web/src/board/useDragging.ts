import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "../model/wire";
import { SLIP, useFingerDrags } from "../ui/useFingerDrags";
import { type Camera, zoomed } from "./camera";

/** A drag that does something else than pan. */
export interface Stroke {
  move(e: PointerEvent): void;
  /** Without an event, it is called off. */
  end(e?: PointerEvent): void;
}

/** Pans by dragging, unless begin makes a stroke of the drag, and zooms by the wheel or a pinch. A drag is never a click. */
export function useDragging(
  ref: RefObject<HTMLElement | null>,
  move: (change: (camera: Camera) => Camera) => void,
  begin: (e: PointerEvent) => Stroke | undefined,
) {
  const latestBegin = useRef(begin);
  latestBegin.current = begin;
  useFingerDrags(ref, "all");
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const pointers = new Map<number, Point>();
    let dragged = false;
    let stroke: Stroke | undefined;
    const locate = (e: MouseEvent): Point => {
      const box = element.getBoundingClientRect();
      return { x: e.clientX - box.left - box.width / 2, y: e.clientY - box.top - box.height / 2 };
    };
    const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

    const down = (e: PointerEvent) => {
      if (pointers.size === 0) dragged = false;
      stroke?.end(); // a second finger makes a pinch of it
      stroke = pointers.size === 0 && e.button === 0 ? latestBegin.current(e) : undefined;
      if (e.button === 0) pointers.set(e.pointerId, locate(e));
    };
    const drag = (e: PointerEvent) => {
      const [was, now] = [pointers.get(e.pointerId), locate(e)];
      if (!was || (!dragged && distance(was, now) < SLIP)) return;
      dragged = true;
      if (stroke) return stroke.move(e);
      const other = [...pointers].find(([id]) => id !== e.pointerId)?.[1];
      pointers.set(e.pointerId, now);
      move((c) => {
        if (!other) return { ...c, x: c.x - (now.x - was.x) / c.scale, y: c.y - (now.y - was.y) / c.scale };
        return zoomed(c, distance(now, other) / Math.max(1, distance(was, other)), other);
      });
    };
    const up = (e: PointerEvent) => {
      pointers.delete(e.pointerId);
      stroke?.end(dragged && e.type === "pointerup" ? e : undefined);
      stroke = undefined;
    };
    const click = (e: MouseEvent) => dragged && e.detail > 0 && e.stopPropagation();
    const wheel = (e: WheelEvent) => {
      e.preventDefault();
      const pixels = e.deltaY * (e.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      move((c) => zoomed(c, Math.exp(-pixels * (e.ctrlKey ? 0.01 : 0.002)), locate(e)));
    };

    const listening = new AbortController();
    const { signal } = listening;
    element.addEventListener("pointerdown", down, { signal });
    element.addEventListener("click", click, { signal, capture: true });
    element.addEventListener("wheel", wheel, { signal, passive: false });
    addEventListener("pointermove", drag, { signal });
    addEventListener("pointerup", up, { signal });
    addEventListener("pointercancel", up, { signal });
    return () => listening.abort();
  }, [ref, move]);
}
