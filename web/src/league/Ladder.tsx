import type { ComponentChildren } from "preact";
import type { LeagueStanding } from "../api/league";
import { count, number, percent, signed } from "../model/words";
import { classes } from "../ui/classes";
import { Axis, RatingBar } from "./RatingBar";
import { endsOf, points, scaleOf } from "./scale";

interface Rung {
  standing: LeagueStanding;
  /** What stands in the first two columns. */
  place: ComponentChildren;
  title: ComponentChildren;
  /** The rating to compare with; "new" if there should be one and is none. */
  before?: number | "new";
  mine?: boolean;
}

export function Change({ now, before }: { now: number; before?: number | "new" }) {
  if (before === "new") return <small class="shift">new</small>;
  const change = Math.round(now) - Math.round(before ?? now);
  return change ? <small class={classes("shift", change > 0 ? "up" : "down")}>{signed(change)}</small> : null;
}

/** A table of ratings on one scale: of the entrants, or of one entrant's versions. */
export function Ladder({ heads: [place, title], rungs }: { heads: [string, string]; rungs: Rung[] }) {
  const rated = rungs.map(({ standing }) => standing).filter(({ games }) => games > 0);
  const scale = scaleOf(rated.flatMap(endsOf), 6);
  return (
    <div class="panel flush">
      <table class="ladder">
        <thead>
          <tr>
            <th scope="col" class="place">
              {place}
            </th>
            <th scope="col" class="who">
              {title}
            </th>
            <th scope="col" class="rating">
              Rating
            </th>
            <th scope="col" class="moved">
              <span class="unseen">Change</span>
            </th>
            <th scope="col" class="spread">
              <span class="unseen">95% interval</span>
              <Axis scale={scale} />
            </th>
            <th scope="col" class="played">
              Games
            </th>
            <th scope="col">Won</th>
          </tr>
        </thead>
        <tbody>
          {rungs.map(({ standing: p, ...rung }) => (
            <tr key={`${p.version} ${p.name}`} class={classes(p.mark && "fixed-mark", rung.mine && "own")}>
              <td class="place">{rung.place}</td>
              <th scope="row" class="who">
                {rung.title}
                {p.faults > 0 && <small class="faulty">{count(p.faults, "forfeit")}</small>}
              </th>
              <td class="rating">{p.games ? points(p.rating) : "–"}</td>
              <td class="moved">{p.games > 0 && <Change now={p.rating} before={rung.before} />}</td>
              <td class="spread">
                <RatingBar scale={scale} of={p} />
              </td>
              <td class="played">{number(p.games)}</td>
              <td>{p.games ? percent(p.share) : "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
