import type { ComponentChildren } from "preact";
import { at } from "../model/list";
import { sideOf, tint } from "../model/table";
import type { Geometry, Palette, Point, Seat } from "../model/wire";
import { classes } from "../ui/classes";
import { labelBoxes } from "./arrowLabels";
import { Counter } from "./Counter";
import { counterBoxes } from "./overlap";
import type { Arrow } from "./scene";
import type { Sketch } from "./useDrawing";

/** Returns the outline of a bowed arrow that swells towards its head, and the places for its label: on it, or else beside it. */
function outline(from: Point, to: Point, radius: number): { path: string; places: Point[] } {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  // Every arrow bows to its own left, so that two along one border do not cover each other.
  const bow = Math.min(length * 0.16, radius * 1.6);
  const point = (along: number, aside: number): Point => {
    const out = aside + (4 * bow * along * (length - along)) / length ** 2;
    return { x: from.x + dx * along + dy * out, y: from.y + dy * along - dx * out };
  };
  const gap = Math.min(radius * 1.2, length * 0.26);
  const head = Math.min(radius * 1.15, length * 0.3);
  const [tail, neck] = [gap * 0.7, length - gap - head];
  const edge = (side: number) =>
    [0, 0.17, 0.33, 0.5, 0.67, 0.83, 1].map((share) => point(tail + (neck - tail) * share, side * radius * (0.15 + 0.2 * share)));
  const corners = [...edge(1), point(neck, head * 0.74), point(neck + head, 0), point(neck, -head * 0.74), ...edge(-1).reverse()];
  const spot = (share: number, aside: number) => point(tail + (neck - tail) * share, aside * radius);
  return {
    path: `M${corners.map((p) => `${p.x.toFixed(1)} ${p.y.toFixed(1)}`).join("L")}z`,
    places: [0, 1.3, -1.3].flatMap((aside) => [0.5, 0.35, 0.65, 0.2, 0.8].map((share) => spot(share, aside))),
  };
}

/** Returns an arrow's stretches: two if its route leaves by one edge of the map and comes back by the other. */
function stretches(geometry: Geometry, { from, to }: Arrow): [Point, Point][] {
  const [a, b] = [at(geometry.territories, from), at(geometry.territories, to)];
  const link = geometry.links.find((l) => (l.from === from && l.to === to) || (l.from === to && l.to === from));
  if (!link || link.path.lastIndexOf("M") <= 0) return [[a, b]];
  const across = Math.abs(a.x - b.x) / geometry.width > Math.abs(a.y - b.y) / geometry.height;
  const beyond = (p: Point, other: Point): Point =>
    across ? { x: p.x < other.x ? -12 : geometry.width + 12, y: p.y } : { x: p.x, y: p.y < other.y ? -12 : geometry.height + 12 };
  return [
    [a, beyond(a, b)],
    [beyond(b, a), b],
  ];
}

// In tenths of a counter's radius.
const [LABEL_HEIGHT, ALLY_WIDTH] = [13, 11];

const widthOf = ({ label = "", ally }: Arrow) => 7 + 6 * label.length + (ally === undefined ? 0 : ALLY_WIDTH);

interface Props {
  arrows: Arrow[];
  geometry: Geometry;
  palette: Palette;
  radius: number;
}

/** Attacks, moves and orders. Support is hollow, and bears the mark of the player it is for. */
export function Arrows({ arrows, geometry, palette, radius }: Props) {
  const drawn = arrows.flatMap((arrow) =>
    stretches(geometry, arrow).map(([from, to], part) => ({
      key: `${arrow.from}:${arrow.to}:${part}`,
      arrow,
      ...outline(from, to, radius),
    })),
  );
  const labelled = drawn.filter(({ arrow }) => arrow.label);
  const unit = radius / 10;
  const boxes = labelBoxes(
    labelled.map(({ arrow, places }) => ({ width: widthOf(arrow) * unit, height: LABEL_HEIGHT * unit, places })),
    counterBoxes(geometry.territories, radius),
  );
  // All the labels come last, so that no arrow covers another's.
  return (
    <g>
      {drawn.map(({ key, arrow, path }) => (
        <Part key={key} arrow={arrow} palette={palette}>
          <path class="arrow-rim" d={path} />
          <path class="arrow-body" d={path} />
        </Part>
      ))}
      {labelled.map(({ key, arrow }, i) => {
        const { label, ally } = arrow;
        const [{ x, y }, width] = [at(boxes, i), widthOf(arrow)];
        return (
          <Part key={`label ${key}`} arrow={arrow} palette={palette}>
            <g transform={`translate(${x} ${y}) scale(${unit})`}>
              <rect x={-width / 2} y={-LABEL_HEIGHT / 2} width={width} height={LABEL_HEIGHT} rx={LABEL_HEIGHT / 2} />
              <text x={ally === undefined ? 0 : -ALLY_WIDTH / 2}>{label}</text>
              {ally !== undefined && (
                <g transform={`translate(${width / 2 - 7.5}) scale(.4)`}>
                  <Counter side={sideOf(palette, ally)} />
                </g>
              )}
            </g>
          </Part>
        );
      })}
    </g>
  );
}

/** An arrow's shaft or its label. A click on either picks the arrow. */
function Part({ arrow, palette, children }: { arrow: Arrow; palette: Palette; children: ComponentChildren }) {
  const { ally, faint, seat, onPick } = arrow;
  const pick = (e: Event) => {
    e.stopPropagation();
    onPick?.();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: by keyboard, its two ends or the list of orders lead there too
    <g
      class={classes("arrow", ally !== undefined && "support", faint && "faint", onPick && "pickable")}
      onClick={onPick && pick}
      style={tint(palette, seat)}
    >
      {children}
    </g>
  );
}

/** The arrow that follows a drag, and snaps to a territory where it may end. */
export function SketchedArrow({
  sketch,
  seat,
  geometry,
  palette,
  radius,
}: Omit<Props, "arrows"> & { sketch: Sketch; seat: Seat }) {
  const { from, to, pointer } = sketch;
  if (to !== undefined) return <Arrows arrows={[{ from, to, seat }]} {...{ geometry, palette, radius }} />;
  const { path } = outline(at(geometry.territories, from), pointer, radius);
  return (
    <g class="arrow loose" style={tint(palette, seat)}>
      <path class="arrow-rim" d={path} />
      <path class="arrow-body" d={path} />
    </g>
  );
}
