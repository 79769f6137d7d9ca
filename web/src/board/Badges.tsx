import { at } from "../model/list";
import type { Point, Territory } from "../model/wire";
import { type Box, counterBoxes, overlap } from "./overlap";
import type { Badge } from "./scene";

// In tenths of a counter's radius.
const [HEIGHT, GAP] = [14, 12];

const widthOf = (badge: Badge) => 8 + 6.6 * badge.text.length;

/** Puts each badge above its counter or, where it would hide another counter or badge, beside or below it. */
export function badgeBoxes(badges: Map<Territory, Badge>, counters: Point[], radius: number): Map<Territory, Box> {
  const unit = radius / 10;
  const taken = counterBoxes(counters, radius);
  const boxes = new Map<Territory, Box>();
  for (const [t, badge] of badges) {
    const { x, y } = at(counters, t);
    const size = { width: widthOf(badge) * unit, height: HEIGHT * unit };
    const [aside, above] = [GAP * unit + size.width / 2, GAP * unit + size.height / 2];
    const spots = [
      { x, y: y - above },
      { x: x + aside, y },
      { x: x - aside, y },
      { x, y: y + above },
    ].map((p) => ({ ...p, ...size }));
    const box = spots.find((spot) => !taken.some((other) => overlap(spot, other))) ?? at(spots, 0);
    taken.push(box);
    boxes.set(t, box);
  }
  return boxes;
}

export function Badges({ badges, counters, radius }: { badges: Map<Territory, Badge>; counters: Point[]; radius: number }) {
  const boxes = badgeBoxes(badges, counters, radius);
  return [...badges].map(([t, badge]) => {
    const { x, y } = boxes.get(t) ?? at(counters, t);
    return (
      <g key={t} class={`badge ${badge.tone}`} transform={`translate(${x} ${y}) scale(${radius / 10})`} data-territory={t}>
        <rect x={-widthOf(badge) / 2} y={-HEIGHT / 2} width={widthOf(badge)} height={HEIGHT} rx={HEIGHT / 2} />
        <text>{badge.text}</text>
      </g>
    );
  });
}
