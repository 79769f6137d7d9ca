import { Counter } from "../board/Counter";
import { at } from "../model/list";
import { sideOf, type Table } from "../model/table";
import { type Geometry, type Holdings, NOBODY, type Territory } from "../model/wire";
import { classes } from "../ui/classes";
import { lastSeenOn } from "./sightings";

// The puffs of one tile of cloud, 300 by 200: x, y, and the two radii.
const PUFFS = [
  [62, 36, 62, 30],
  [128, 62, 70, 26],
  [232, 30, 64, 28],
  [246, 104, 54, 30],
  [50, 118, 50, 28],
  [140, 138, 76, 34],
  [228, 172, 66, 26],
  [64, 178, 58, 20],
];

/** Cloud over the territories that are out of sight. It is painted without filters, which would slow panning. */
export function Fog({ geometry, unseen }: { geometry: Geometry; unseen: Territory[] }) {
  const bank = unseen.map((t) => at(geometry.territories, t).path).join("");
  return (
    <g class="fog">
      <radialGradient id="puff">
        <stop offset="0.15" />
        <stop offset="1" stop-opacity="0" />
      </radialGradient>
      <pattern id="cloud" width="300" height="200" patternUnits="userSpaceOnUse" patternTransform="rotate(-8) scale(.7)">
        {PUFFS.map(([cx, cy, rx, ry]) => (
          <ellipse key={cx} {...{ cx, cy, rx, ry }} fill="url(#puff)" />
        ))}
      </pattern>
      {[20, 13, 6].map((width) => (
        <path key={width} class="wisp" d={bank} stroke-width={width} />
      ))}
      <path d={bank} fill="url(#cloud)" />
    </g>
  );
}

/** What stands for a counter in the fog: the ghost of the one last seen there, and a question mark. */
export function Ghost({ table, holdings, t }: { table: Table; holdings: Holdings; t: Territory }) {
  const [, owner = NOBODY, held] = lastSeenOn(holdings, t) ?? [];
  if (owner === NOBODY) return <text class={classes("unknown", holdings.capitals?.includes(t) && "on-gold")}>?</text>;
  return (
    <>
      <g class="ghost" transform="scale(.86)">
        <Counter side={sideOf(table.palette, owner)} armies={held || undefined} />
      </g>
      <text class="unknown aside" x="12.5" y="-6">
        ?
      </text>
    </>
  );
}
