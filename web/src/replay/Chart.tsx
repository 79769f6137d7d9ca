import { useMemo } from "preact/hooks";
import type { Replay } from "../api/types";
import { Counter } from "../board/Counter";
import { at, clamp } from "../model/list";
import { sideOf, type Table, tint } from "../model/table";
import { capital, number } from "../model/words";

const [WIDTH, HEIGHT] = [300, 156];
const [LEFT, RIGHT, TOP, BOTTOM] = [32, WIDTH - 8, 8, HEIGHT - 20];

/** Returns a round number, no smaller than the one given, whose half is whole. */
function roundUp(n: number): number {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(n / 2)));
  return Math.ceil(n / step) * step;
}

interface Props {
  table: Table;
  series: Replay["series"];
  measure: "armies" | "territories";
  round: number;
  onSeek: (round: number) => void;
}

/** One measure of every player over the game. Each line bears its player's mark where it peaks, and at the round shown. */
export function Chart({ table, series, measure, round, onSeek }: Props) {
  const last = series.length - 1;
  const top = roundUp(series.reduce((most, point) => Math.max(most, ...point[measure]), 1));
  const x = (index: number) => LEFT + ((RIGHT - LEFT) * index) / Math.max(1, last);
  const y = (value: number) => BOTTOM - ((BOTTOM - TOP) * value) / top;
  const found = series.findIndex((point) => point.round >= round);
  const shown = found < 0 ? last : found;
  const mark = (seat: number, index: number) => (
    <g transform={`translate(${x(index)} ${y(at(at(series, index)[measure], seat))}) scale(.38)`}>
      <Counter side={sideOf(table.palette, seat)} />
    </g>
  );
  // The scales follow from these.
  const lines = useMemo(
    () =>
      table.names.map((name, seat) => {
        const values = series.map((point) => at(point[measure], seat));
        return (
          <g key={seat} style={tint(table.palette, seat)}>
            <title>{name}</title>
            <polyline class="under" points={values.map((value, i) => `${x(i)},${y(value)}`).join(" ")} />
            <polyline points={values.map((value, i) => `${x(i)},${y(value)}`).join(" ")} />
            {mark(seat, values.indexOf(values.reduce((a, b) => Math.max(a, b))))}
          </g>
        );
      }),
    [table, series, measure],
  );
  const seek = (e: PointerEvent) => {
    if (e.buttons !== 1) return;
    const box = (e.currentTarget as Element).getBoundingClientRect();
    const index = clamp(Math.round(((((e.clientX - box.left) / box.width) * WIDTH - LEFT) / (RIGHT - LEFT)) * last), 0, last);
    onSeek(index === last ? Infinity : at(series, index).round);
  };
  return (
    <section class="stack">
      <h3>{capital(measure)}</h3>
      <svg
        class="chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`Each player's ${measure}, by round`}
        onPointerDown={seek}
        onPointerMove={seek}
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
        <path class="cursor" d={`M${x(shown)} ${TOP}V${BOTTOM}`} />
        {lines}
        {table.names.map((_, seat) => mark(seat, shown))}
      </svg>
    </section>
  );
}
