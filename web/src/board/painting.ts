import type { Scene } from "./scene";
import type { Stroke } from "./useDragging";
import { pressedTerritory, territoryUnder } from "./useDrawing";

/** How far apart, in pixels, a quick drag is looked under. */
const STRIDE = 8;

/** Returns the stroke that paints every territory that a drag passes over, if the press begins one. */
export function beginPainting(painting: Scene["painting"], zoomedIn: boolean, down: PointerEvent): Stroke | undefined {
  const from = pressedTerritory(down, zoomedIn);
  if (!painting || from === undefined) return undefined;
  const paint = painting(from);
  let last = down;
  return {
    move(e) {
      const [dx, dy] = [e.clientX - last.clientX, e.clientY - last.clientY];
      const strides = Math.ceil(Math.hypot(dx, dy) / STRIDE) || 1;
      const passed = Array.from({ length: strides + 1 }, (_, i) =>
        territoryUnder(last.clientX + (dx * i) / strides, last.clientY + (dy * i) / strides),
      );
      for (const t of new Set([from, ...passed])) if (t !== undefined) paint(t);
      last = e;
    },
    end() {},
  };
}
