import { at, best } from "../model/list";
import type { DrawnMap } from "../model/wire";
import { counterBoxes, overlap } from "./overlap";

/** Returns a name as one line and, if it has a space, as its two most even lines. */
function settings(name: string): string[][] {
  const spaces = [...name.matchAll(/ /g)].map((found) => found.index);
  const middle = best(spaces, (i) => -Math.abs(i - name.length / 2));
  if (middle === undefined) return [[name]];
  const broken = [name.slice(0, middle), name.slice(middle + 1)];
  return name.length > 11 ? [broken, [name]] : [[name], broken];
}

interface Props {
  drawn: DrawnMap;
  scale: number;
  /** The counters' radius; 0 if there are none. */
  radius: number;
}

/** The territories' names. They keep their size on the screen, so more of them fit as the map is zoomed. */
export function Captions({ drawn: { map, geometry }, scale, radius }: Props) {
  if (scale < 0.44) return null;
  const size = Math.min(13, 7.6 + 2.8 * scale) / scale;
  const taken = radius ? counterBoxes(geometry.territories, radius) : [];
  return (
    <g class="captions" font-size={size} stroke-width={size / 4}>
      {geometry.territories.map(({ x, y }, t) => {
        const places = [1, -1].flatMap((side) =>
          settings(at(map.territories, t).name).map((lines) => {
            const [width, height] = [Math.max(...lines.map((line) => line.length)) * size * 0.53, lines.length * size * 1.04];
            return { lines, x, y: y + (radius && side * (radius * 1.36 + height / 2)), width, height };
          }),
        );
        const place = places.find((box) => !taken.some((other) => overlap(box, other)));
        if (!place) return null;
        taken.push(place);
        return place.lines.map((line, i) => (
          <text key={`${t}:${i}`} x={x} y={place.y + (i - (place.lines.length - 1) / 2) * size * 1.04}>
            {line}
          </text>
        ));
      })}
    </g>
  );
}
