import { useMemo, useState } from "preact/hooks";
import type { Replay } from "../api/types";
import { Counter } from "../board/Counter";
import { at, clamp } from "../model/list";
import { sideOf, type Table, tint } from "../model/table";
import { capital, number } from "../model/words";
import { Mark } from "../ui/Mark";

const [WIDTH, HEIGHT] = [300, 140];
const [LEFT, RIGHT, TOP, BOTTOM] = [32, WIDTH - 8, 8, HEIGHT - 20];

/** Returns a round number, no smaller than the one given, whose half is whole. */
function roundUp(n: number): number {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(n / 2)));
  return Math.ceil(n / step) * step;
}

function sampleName(series: Replay["series"], index: number): string {
  if (index === 0) return "At the start";
  if (index === series.length - 1) return "At the end";
  const { round } = at(series, index - 1);
  return round === 0 ? "After the set-up" : `After round ${round}`;
}

interface Props {
  table: Table;
  series: Replay["series"];
  measure: "armies" | "territories";
  /** Where the board stands, as an index of the series that has a fraction within a round. */
  along: number;
  /** The measure of each seat on the board. */
  now: number[];
  onSeek: (sample: number) => void;
}

/** One measure of every player over the game, with its numbers on the board or at the round pointed at. */
export function Chart({ table, series, measure, along, now, onSeek }: Props) {
  const [pointed, setPointed] = useState<number>();
  const last = series.length - 1;
  const top = roundUp(series.reduce((most, point) => Math.max(most, ...point[measure]), 1));
  const x = (index: number) => LEFT + ((RIGHT - LEFT) * index) / Math.max(1, last);
  const y = (value: number) => BOTTOM - ((BOTTOM - TOP) * value) / top;
  const mark = (seat: number, index: number) => {
    const sampled = (i: number) => at(at(series, i)[measure], seat);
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
      table.names.map((_, seat) => {
        const values = series.map((point) => at(point[measure], seat));
        return (
          <g key={seat} style={tint(table.palette, seat)}>
            <polyline class="under" points={values.map((value, i) => `${x(i)},${y(value)}`).join(" ")} />
            <polyline points={values.map((value, i) => `${x(i)},${y(value)}`).join(" ")} />
            {mark(seat, values.indexOf(values.reduce((a, b) => Math.max(a, b))))}
          </g>
        );
      }),
    [table, series, measure],
  );
  const point = (e: PointerEvent) => {
    const box = (e.currentTarget as Element).getBoundingClientRect();
    const index = clamp(Math.round(((((e.clientX - box.left) / box.width) * WIDTH - LEFT) / (RIGHT - LEFT)) * last), 0, last);
    setPointed(index);
    if (e.buttons === 1) onSeek(index);
  };
  const values = pointed === undefined ? now : at(series, pointed)[measure];
  return (
    <section class="stack plot">
      <h3 class="row spread">
        {capital(measure)} <small>{pointed === undefined ? "On the board" : sampleName(series, pointed)}</small>
      </h3>
      <ul class="readout">
        {table.names.map((name, seat) => (
          <li key={seat} title={name} aria-label={`${name}: ${values[seat]}`}>
            <Mark palette={table.palette} seat={seat} />
            {number(at(values, seat))}
          </li>
        ))}
      </ul>
      <svg
        class="chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`Each player's ${measure}, by round`}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
      >
        {[0, top / 2, top].map((value) => (
          <g key={value}>
            <path class="rule" d={`M${LEFT} ${y(value)}H${RIGHT}`} />
            <text x={LEFT - 7} y={y(value) + 3} text-anchor="end">
              {value < 10_000 ? number(value) : `${value / 1000}k`}
            </text>
          </g>
        ))}
        <text x={LEFT} y={HEIGHT - 4}>
          Start
        </text>
        <text x={RIGHT} y={HEIGHT - 4} text-anchor="end">
          Round {at(series, last).round}
        </text>
        <path class="cursor" d={`M${x(along)} ${TOP}V${BOTTOM}`} />
        {pointed !== undefined && <path class="pointer" d={`M${x(pointed)} ${TOP}V${BOTTOM}`} />}
        {lines}
        {table.names.map((_, seat) => mark(seat, pointed ?? along))}
      </svg>
    </section>
  );
}
