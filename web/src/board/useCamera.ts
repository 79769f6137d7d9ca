import type { RefObject } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Geometry } from "../model/wire";
import { useSize } from "../ui/useSize";
import { type Camera, confine, whole } from "./camera";

const GLIDE_MS = 280;

/** Keeps the camera of a map that is drawn in an element. */
export function useCamera(element: RefObject<HTMLElement | null>, map: Geometry) {
  const size = useSize(element);
  // Null is the whole map, whatever size the window takes.
  const [wanted, setWanted] = useState<Camera | null>(null);
  const camera = confine(wanted ?? whole(map, size), map, size);
  const latest = useRef({ camera, size, map });
  latest.current = { camera, size, map };
  const frame = useRef(0);
  useEffect(() => () => cancelAnimationFrame(frame.current), []);

  const controls = useMemo(() => {
    const set = (next: Camera) => {
      const { map, size } = latest.current;
      latest.current.camera = confine(next, map, size);
      setWanted(latest.current.camera.scale > whole(map, size).scale * 1.001 ? latest.current.camera : null);
    };
    const jump = (change: (camera: Camera) => Camera) => {
      cancelAnimationFrame(frame.current);
      set(change(latest.current.camera));
    };
    const glide = (change: (camera: Camera) => Camera) => {
      const { camera: from, map, size } = latest.current;
      const to = confine(change(from), map, size);
      if (to.x === from.x && to.y === from.y && to.scale === from.scale) return;
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return jump(() => to);
      const began = performance.now();
      const step = () => {
        const done = 1 - (1 - Math.min(1, (performance.now() - began) / GLIDE_MS)) ** 3;
        const between = (a: number, b: number) => a + (b - a) * done;
        set({ x: between(from.x, to.x), y: between(from.y, to.y), scale: 1 / between(1 / from.scale, 1 / to.scale) });
        if (done < 1) frame.current = requestAnimationFrame(step);
      };
      cancelAnimationFrame(frame.current);
      step();
    };
    return { jump, glide };
  }, []);

  return { camera, size, zoomedIn: wanted !== null, ...controls };
}
