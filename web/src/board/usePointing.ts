import { useEffect } from "preact/hooks";
import type { Territory } from "../model/wire";

/** Returns what makes a button light some territories on the map while it is pointed at, touched or focused. */
export function usePointing(onPoint: (territories: Territory[] | undefined) => void) {
  useEffect(() => () => onPoint(undefined), []);
  return (lands: Territory[]) => {
    const [show, hide] = [() => onPoint(lands), () => onPoint(undefined)];
    return {
      onPointerEnter: show,
      onFocus: show,
      onClick: show,
      onPointerLeave: (e: PointerEvent) => e.pointerType === "mouse" && hide(),
      onBlur: hide,
    };
  };
}
