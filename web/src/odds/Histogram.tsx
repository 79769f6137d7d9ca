import type { Odds } from "../api/types";
import { at, range, sum } from "../model/list";
import { percent } from "../model/words";

const MOST_BARS = 40;
const MOST_LABELS = 14;

interface Bar {
  label: string;
  title: string;
  chance: number;
  won: boolean;
}

/** Returns one side's endings as bars, several to a bar if there are many. */
function barsOf(outcomes: Odds["outcomes"], won: boolean, together: number): Bar[] {
  const side = outcomes.filter(({ defenders }) => (defenders === 0) === won);
  return range(Math.ceil(side.length / together)).map((i) => {
    const group = side.slice(i * together, (i + 1) * together);
    const left = group.map((outcome) => (won ? outcome.attackers : outcome.defenders));
    const span = [...new Set([Math.min(...left), Math.max(...left)])].join(" to ");
    const chance = sum(group.map((outcome) => outcome.chance));
    return {
      won,
      chance,
      label: String(at(left, 0)),
      title: `${span} ${won ? "attacking" : "defending"} left: ${percent(chance, 1)}`,
    };
  });
}

/** How a battle may end, or how far a campaign may get. */
export function Histogram({ odds: { outcomes, path } }: { odds: Odds }) {
  const likeliest = Math.max(...outcomes.map(({ chance }) => chance));
  const likely = outcomes.filter(({ chance }) => chance > likeliest / 500);
  const together = Math.ceil(likely.length / MOST_BARS);
  const bars =
    path.length > 1
      ? path.map((chance, i) => ({
          chance,
          won: true,
          label: percent(chance),
          title: `Territory ${i + 1}: ${percent(chance, 1)}`,
        }))
      : [...barsOf(likely, true, together), ...barsOf(likely, false, together)];
  const tallest = Math.max(...bars.map(({ chance }) => chance)) || 1;
  const labelEvery = Math.ceil((bars.length * Math.max(1, ...bars.map(({ label }) => label.length / 2))) / MOST_LABELS / 1.5);
  return (
    <figure class="histogram">
      <ol>
        {bars.map(({ label, title, chance, won }, i) => (
          <li key={i} class={won ? "won" : "lost"} title={title} aria-label={title}>
            <i style={{ height: `${(100 * chance) / tallest}%` }} />
            <small>{i % labelEvery === 0 && label}</small>
          </li>
        ))}
      </ol>
      <figcaption class="row spread">
        <span class="won">{path.length > 1 ? "The chance of taking each territory" : "Attackers left after a win"}</span>
        {path.length === 1 && <span class="lost">Defenders left if it holds</span>}
      </figcaption>
    </figure>
  );
}
