import type { LeagueStanding } from "../api/league";
import { points, type Scale } from "./scale";

const percentAt = (scale: Scale, value: number) => `${100 * scale.at(value)}%`;

export function Axis({ scale }: { scale: Scale }) {
  return (
    <span class="rating-axis" aria-hidden="true">
      {scale.ticks.map((tick) => (
        <span key={tick} style={{ left: percentAt(scale, tick) }}>
          {tick}
        </span>
      ))}
    </span>
  );
}

/** A rating as a dot on a scale, with its 95% interval as a bar. */
export function RatingBar({ scale, of }: { scale: Scale; of: LeagueStanding }) {
  const label = of.fixed ? "Fixed" : `${points(of.rating_low)} to ${points(of.rating_high)}`;
  const width = `${100 * (scale.at(of.rating_high) - scale.at(of.rating_low))}%`;
  return (
    <span class="rating-bar" role="img" aria-label={of.games ? label : "No games yet"} title={of.games ? label : undefined}>
      {scale.ticks.map((tick) => (
        <i key={tick} class="rule" style={{ left: percentAt(scale, tick) }} />
      ))}
      {of.games > 0 && <i class="interval" style={{ left: percentAt(scale, of.rating_low), width }} />}
      {of.games > 0 && <i class="dot" style={{ left: percentAt(scale, of.rating) }} />}
    </span>
  );
}
