import { useMemo, useRef, useState } from "preact/hooks";
import { Counter } from "../board/Counter";
import { at, clamp } from "../model/list";
import { sideOf, type Table, tint } from "../model/table";
import type { Seat } from "../model/wire";
import { Mark } from "../ui/Mark";
import { useFingerDrags } from "../ui/useFingerDrags";

const [WIDTH, HEIGHT] = [300, 140];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, WIDTH - 8, 8, HEIGHT - 20];

interface Props {
  table: Table;
  title: string;
  description: string;
  /** The seats that have a line. */
  seats: Seat[];
  /** Each has a value for every seat. */
  samples: number[][];
  top: number;
  format: (value: number) => string;
  nameOf: (sample: number) => string;
  /** What stands under the last sample. */
  end: string;
  /** Where the board stands, as an index of the samples that may have a fraction. */
  along: number;
  /** The numbers to give while no sample is pointed at. */
  now: { name: string; values: number[] };
  /** Points of the lines to ring. */
  flags?: { sample: number; seat: Seat }[];
  onSeek: (sample: number) => void;
}

/** One measure of every player over the game, with its numbers on the board or at the round pointed at. */
export function Plot({
  table,
  title,
  description,
  seats,
  samples,
  top,
  format,
  nameOf,
  end,
  along,
  now,
  flags = [],
  onSeek,
}: Props) {
  const [pointed, setPointed] = useState<number>();
  const last = samples.length - 1;
  const x = (index: number) => LEFT + ((RIGHT - LEFT) * index) / Math.max(1, last);
  const y = (value: number) => BOTTOM - ((BOTTOM - TOP) * value) / top;
  const mark = (seat: number, index: number) => {
    const sampled = (i: number) => at(at(samples, i), seat);
    const [from, to] = [sampled(Math.floor(index)), sampled(Math.ceil(index))];
    return (
      <g transform={`translate(${x(index)} ${y(from + (to - from) * (index % 1))}) scale(.38)`}>
        <Counter side={sideOf(table.palette, seat)} />
      </g>
    );
  };
  // The scales follow from these.
  const lines = useMemo(
    () =>
      seats.map((seat) => {
        const values = samples.map((sample) => at(sample, seat));
        return (
          <g key={seat} style={tint(table.palette, seat)}>
            <polyline class="under" points={values.map((value, i) => `${x(i)},${y(value)}`).join(" ")} />
            <polyline points={values.map((value, i) => `${x(i)},${y(value)}`).join(" ")} />
            {mark(seat, values.indexOf(values.reduce((a, b) => Math.max(a, b))))}
          </g>
        );
      }),
    [table, samples],
  );
  const chart = useRef<SVGSVGElement>(null);
  const sampleAt = ({ clientX }: { clientX: number }) => {
    const { left = 0, width = WIDTH } = chart.current?.getBoundingClientRect() ?? {};
    return clamp(Math.round(((((clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT)) * last), 0, last);
  };
  const seek = (place: { clientX: number }) => onSeek(sampleAt(place));
  // A finger that comes down may mean to scroll, so it seeks only by a tap or a sideways drag.
  useFingerDrags(chart, "sideways", seek);
  const point = (e: PointerEvent) => {
    setPointed(sampleAt(e));
    if (e.buttons === 1 && e.pointerType !== "touch") seek(e);
  };
  const values = pointed === undefined ? now.values : at(samples, pointed);
  return (
    <section class="stack plot">
      <h3 class="row spread">
        {title} <small>{pointed === undefined ? now.name : nameOf(pointed)}</small>
      </h3>
      <ul class="readout">
        {seats.map((seat) => (
          <li key={seat} title={table.names[seat]} aria-label={`${table.names[seat]}: ${format(at(values, seat))}`}>
            <Mark palette={table.palette} seat={seat} />
            {format(at(values, seat))}
          </li>
        ))}
      </ul>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the replay's own keys do the same */}
      <svg
        ref={chart}
        class="chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={description}
        onClick={seek}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
      >
        {[0, top / 2, top].map((value) => (
          <g key={value}>
            <path class="rule" d={`M${LEFT} ${y(value)}H${RIGHT}`} />
            <text x={LEFT - 7} y={y(value) + 3} text-anchor="end">
              {value < 10_000 ? format(value) : `${value / 1000}k`}
            </text>
          </g>
        ))}
        <text x={LEFT} y={HEIGHT - 4}>
          Start
        </text>
        <text x={RIGHT} y={HEIGHT - 4} text-anchor="end">
          {end}
        </text>
        <path class="cursor" d={`M${x(along)} ${TOP}V${BOTTOM}`} />
        {pointed !== undefined && <path class="pointer" d={`M${x(pointed)} ${TOP}V${BOTTOM}`} />}
        {lines}
        {flags.map(({ sample, seat }) => (
          <circle key={sample} class="flag" cx={x(sample)} cy={y(at(at(samples, sample), seat))} r="3.5" />
        ))}
        {seats.map((seat) => mark(seat, pointed ?? along))}
      </svg>
    </section>
  );
}
