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

export function territoryAt(element: Element | null): Territory | undefined {
  const found = element?.closest("[data-territory]")?.getAttribute("data-territory");
  return found ? Number(found) : undefined;
}

/** Returns the territory that a drag begins on: at its counter or, while there is nothing to pan, anywhere on its land. */
export function pressedTerritory(down: PointerEvent, zoomedIn: boolean): Territory | undefined {
  const pressed = down.target as Element;
  return zoomedIn && !pressed.closest(".piece") ? undefined : territoryAt(pressed);
}

export const territoryUnder = (x: number, y: number): Territory | undefined =>
  document
    .elementsFromPoint(x, y)
    .map(territoryAt)
    .find((t) => t !== undefined);

/** Draws a move by dragging from one territory to another. */
export function useDrawing(drawing: Drawing | undefined, zoomedIn: boolean) {
  const [sketch, setSketch] = useState<Sketch>();
  const begin = (down: PointerEvent): Stroke | undefined => {
    const from = pressedTerritory(down, zoomedIn);
    const ends = drawing && from !== undefined ? drawing.ends(from) : [];
    const layer = (down.target as Element).closest("svg");
    if (from === undefined || ends.length === 0 || !layer) return undefined;
    const endAt = (e: PointerEvent) => {
      const over = territoryUnder(e.clientX, e.clientY);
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
