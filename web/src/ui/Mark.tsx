import { Counter } from "../board/Counter";
import { sideOf } from "../model/table";
import type { Palette, Seat } from "../model/wire";

/** A seat's mark, to stand in a line of text. */
export function Mark({ palette, seat }: { palette: Palette; seat: Seat }) {
  const side = sideOf(palette, seat);
  return (
    <svg class="mark" viewBox="-15 -15 30 30" aria-hidden="true" data-mark={side.mark}>
      <Counter side={side} />
    </svg>
  );
}
