import { Arrows } from "../board/Arrows";
import { Counter } from "../board/Counter";
import { MapPicture } from "../board/MapPicture";
import { at } from "../model/list";
import { sideOf } from "../model/table";
import type { DrawnMap, Palette, Seat } from "../model/wire";

const RADIUS = 19;

const CAMPAIGNS: [seat: Seat, armies: number, from: string, to: string][] = [
  [0, 12, "Brazil", "North Africa"],
  [1, 9, "Ukraine", "Middle East"],
  [3, 7, "Siam", "India"],
  [2, 8, "Ontario", "Greenland"],
  [1, 5, "Siberia", "Mongolia"],
];

/** The classic map with a few campaigns drawn on it, for ornament. */
export function Frontispiece({ drawn, palette }: { drawn: DrawnMap; palette: Palette }) {
  const find = (name: string) => drawn.map.territories.findIndex((t) => t.name === name);
  const arrows = CAMPAIGNS.map(([seat, armies, from, to]) => ({ seat, armies, from: find(from), to: find(to) }));
  return (
    <MapPicture drawn={drawn} palette={palette}>
      <Arrows arrows={arrows} geometry={drawn.geometry} palette={palette} radius={RADIUS} />
      {arrows.map(({ seat, armies, from }) => {
        const { x, y } = at(drawn.geometry.territories, from);
        return (
          <g key={from} transform={`translate(${x} ${y}) scale(${RADIUS / 10})`}>
            <Counter side={sideOf(palette, seat)} armies={armies} />
          </g>
        );
      })}
    </MapPicture>
  );
}
