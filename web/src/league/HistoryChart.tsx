import { useRef, useState } from "preact/hooks";
import type { LeagueRound, Point } from "../api/league";
import { at } from "../model/list";
import { useSize } from "../ui/useSize";
import { apart, endsOf, points, scaleOf } from "./scale";

export const HUES = 6;
const [LEFT, TOP, BOTTOM, LINE] = [46, 12, 28, 15];

interface Line {
  name: string;
  /** Its rating in each round that it was in; round counts from 0. */
  course: (Point & { round: number })[];
}

function linesOf(history: LeagueRound[]): Line[] {
  const courses = new Map<string, Line["course"]>();
  history.forEach(({ players }, round) => {
    for (const p of players) courses.set(p.name, [...(courses.get(p.name) ?? []), { ...p, round }]);
  });
  return [...courses].map(([name, course]) => ({ name, course }));
}

const last = ({ course }: Line) => at(course, course.length - 1);

interface Props {
  history: LeagueRound[];
  /** Who is drawn in colour; the place in the list decides which. A lone one gets its interval too. */
  shown: (string | undefined)[];
}

/** Everybody's rating after each round. A dot is a new version. */
export function HistoryChart({ history, shown }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const [pointed, setPointed] = useState<string>();
  const lines = linesOf(history);
  const narrow = width < 520;
  const [right, floor] = [width - (narrow ? 92 : 150), height - BOTTOM];
  const alone = shown.filter(Boolean).length === 1 ? lines.find(({ name }) => shown.includes(name)) : undefined;
  const scale = scaleOf(
    [...lines.flatMap(({ course }) => course.map((p) => p.rating)), ...(alone?.course.flatMap(endsOf) ?? [])],
    7,
  );
  const x = (round: number) => LEFT + 8 + (right - LEFT - 8) * (history.length > 1 ? round / (history.length - 1) : 1);
  const y = (rating: number) => floor - (floor - TOP) * scale.at(rating);
  const path = (course: Line["course"], of: "rating" | "rating_low" | "rating_high" = "rating") =>
    course.map((p) => `${x(p.round)},${y(p[of])}`).join(" ");
  const look = (line: Line) => {
    if (shown.includes(line.name)) return `hue-${shown.indexOf(line.name)} lit`;
    return line.name === pointed ? "pointed lit" : last(line).mark ? "fixed-mark" : "";
  };
  const named = lines.filter(look).sort((a, b) => last(b).rating - last(a).rating);
  const heights = apart(
    named.map((line) => y(last(line).rating)),
    floor,
    LINE,
  );
  const every = Math.ceil(history.length / ((right - LEFT) / 44));
  const shorten = (name: string, most: number) => ([...name].length > most ? `${[...name].slice(0, most - 1).join("")}…` : name);
  return (
    <div class="history-chart" ref={box}>
      <svg
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label="Ratings after each round"
        onPointerLeave={() => setPointed(undefined)}
      >
        {scale.ticks.map((tick) => (
          <g key={tick}>
            <path class="rule" d={`M${LEFT} ${y(tick)}H${right}`} />
            <text x={LEFT - 8} y={y(tick) + 4} text-anchor="end">
              {tick}
            </text>
          </g>
        ))}
        {history.map(
          (_, round) =>
            (history.length - 1 - round) % every === 0 && (
              <text key={round} x={x(round)} y={height - 6} text-anchor="middle">
                {round + 1}
              </text>
            ),
        )}
        <text x={right + 16} y={height - 6}>
          Round
        </text>
        {alone && (
          <polygon
            class={`band ${look(alone)}`}
            points={`${path(alone.course, "rating_high")} ${path(alone.course.toReversed(), "rating_low")}`}
          />
        )}
        {lines.map((line) => (
          <g key={line.name} class="course" onPointerEnter={() => setPointed(line.name)}>
            <polyline points={path(line.course)} />
            <polyline class="reach" points={path(line.course)} />
            {line.course.length === 1 && <circle cx={x(last(line).round)} cy={y(last(line).rating)} r={2.5} />}
          </g>
        ))}
        {named.map((line, i) => (
          <g key={line.name} class={`course named ${look(line)}`}>
            <polyline points={path(line.course)} />
            {line.course.map(
              (p, n) =>
                !p.mark &&
                p.version !== line.course[n - 1]?.version && <circle key={p.round} cx={x(p.round)} cy={y(p.rating)} r={4.5} />,
            )}
            <text x={right + 10} y={at(heights, i) + 4}>
              {narrow ? shorten(line.name, 10) : `${shorten(line.name, 13)} ${points(last(line).rating)}`}
            </text>
          </g>
        ))}
      </svg>
    </div>
  );
}
