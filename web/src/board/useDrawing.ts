import { useState } from "preact/hooks";
import type { Point, Territory } from "../model/wire";
import type { Drawing } from "./scene";
import type { Stroke } from "./useDragging";

/** An arrow that is being dragged out. */
export interface Sketch {
  from: Territory;
  /** Where it may end. */
  ends: Territory[];
  /** The one of those that the pointer is over. */
  to?: Territory;
  pointer: Point;
}

function territoryAt(element: Element | null): Territory | undefined {
  const found = element?.closest("[data-territory]")?.getAttribute("data-territory");
  return found ? Number(found) : undefined;
}

/** Draws a move by dragging from a counter or, while there is nothing to pan, from anywhere on its land. */
export function useDrawing(drawing: Drawing | undefined, zoomedIn: boolean) {
  const [sketch, setSketch] = useState<Sketch>();
  const begin = (down: PointerEvent): Stroke | undefined => {
    const pressed = down.target as Element;
    const from = zoomedIn && !pressed.closest(".piece") ? undefined : territoryAt(pressed);
    const ends = drawing && from !== undefined ? drawing.ends(from) : [];
    const layer = pressed.closest("svg");
    if (from === undefined || ends.length === 0 || !layer) return undefined;
    const endAt = (e: PointerEvent) => {
      const under = document.elementsFromPoint(e.clientX, e.clientY).map(territoryAt);
      const over = under.find((t) => t !== undefined);
      return ends.find((t) => t === over);
    };
    return {
      move(e) {
        const { x, y } = new DOMPoint(e.clientX, e.clientY).matrixTransform(layer.getScreenCTM()?.inverse());
        setSketch({ from, ends, to: endAt(e), pointer: { x, y } });
      },
      end(e) {
        setSketch(undefined);
        const to = e && endAt(e);
        if (to !== undefined) drawing?.onDraw(from, to);
      },
    };
  };
  return { sketch, begin };
}
