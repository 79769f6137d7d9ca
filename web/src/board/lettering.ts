import { at, best } from "../model/list";
import type { DrawnMap } from "../model/wire";
import { signed } from "../model/words";
import { type Box, counterBoxes, overlap } from "./overlap";

export const LINE_HEIGHT = 1.04;
// Mean widths of a letter, in font sizes.
const [NAME_LETTER, TITLE_LETTER] = [0.55, 0.7];
/** How far a counter's ring reaches, in its radii. */
const RING = 1.25;
/** How far a name may slide sideways, in its widths. */
const SLIDES = [0, 0.15, -0.15, 0.3, -0.3];

interface Caption extends Box {
  lines: string[];
}

/** Returns a name as one line and, if it has a space, as its two most even lines. */
function settings(name: string): string[][] {
  const spaces = [...name.matchAll(/ /g)].map((found) => found.index);
  const middle = best(spaces, (i) => -Math.abs(i - name.length / 2));
  if (middle === undefined) return [[name]];
  const broken = [name.slice(0, middle), name.slice(middle + 1)];
  return name.length > 11 ? [broken, [name]] : [[name], broken];
}

const titleBoxes = ({ map, geometry }: DrawnMap): Box[] =>
  geometry.continents.flatMap(({ x, y, size }, c) => {
    const { name, bonus } = at(map.continents, c);
    const width = `${name} ${signed(bonus)}`.length * size * TITLE_LETTER;
    return size > 0 ? [{ x, y, width, height: size }] : [];
  });

/** Places each territory's name by its counter, clear of counters, continents' titles and other names, if there is room. */
export function setCaptions(drawn: DrawnMap, size: number, radius: number): (Caption | undefined)[] {
  const { map, geometry } = drawn;
  const taken = [...titleBoxes(drawn), ...(radius ? counterBoxes(geometry.territories, RING * radius) : [])];
  return geometry.territories.map(({ x, y }, t) => {
    const shapes = settings(at(map.territories, t).name).map((lines) => ({
      lines,
      width: Math.max(...lines.map((line) => line.length)) * size * NAME_LETTER,
      height: lines.length * size * LINE_HEIGHT,
    }));
    const places = [1, -1].flatMap((side) =>
      SLIDES.flatMap((slide) =>
        shapes.map((shape) => ({
          ...shape,
          x: x + slide * shape.width,
          y: y + (radius && side * (radius * 1.36 + shape.height / 2)),
        })),
      ),
    );
    const reach = { x, y, width: 2 * Math.max(...shapes.map(({ width }) => width)), height: 3 * radius + 5 * size };
    const near = taken.filter((other) => overlap(reach, other));
    const place = places.find((box) => !near.some((other) => overlap(box, other)));
    if (place) taken.push(place);
    return place;
  });
}
