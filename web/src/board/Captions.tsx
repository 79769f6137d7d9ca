import type { DrawnMap } from "../model/wire";
import { LINE_HEIGHT, setCaptions } from "./lettering";

interface Props {
  drawn: DrawnMap;
  scale: number;
  /** The counters' radius; 0 if there are none. */
  radius: number;
}

/** The territories' names. They keep their size on the screen, so more of them fit as the map is zoomed. */
export function Captions({ drawn, scale, radius }: Props) {
  if (scale < 0.44) return null;
  const size = Math.min(13, 7.6 + 2.8 * scale) / scale;
  return (
    <g class="captions" font-size={size} stroke-width={size / 4}>
      {setCaptions(drawn, size, radius).map((place, t) =>
        place?.lines.map((line, i) => (
          <text key={`${t}:${i}`} x={place.x} y={place.y + (i - (place.lines.length - 1) / 2) * size * LINE_HEIGHT}>
            {line}
          </text>
        )),
      )}
    </g>
  );
}
