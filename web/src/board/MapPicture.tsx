import type { ComponentChildren } from "preact";
import type { Atlas, Palette } from "../model/wire";
import { Shores, Terrain } from "./Terrain";

/** A still picture of a map, coloured by continent. */
export function MapPicture({ atlas, palette, children }: { atlas: Atlas; palette: Palette; children?: ComponentChildren }) {
  const { width, height } = atlas.geometry;
  return (
    <svg class="terrain map-picture" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={`The map ${atlas.map.name}`}>
      <Shores geometry={atlas.geometry} palette={palette} />
      <Terrain atlas={atlas} palette={palette} />
      {children}
    </svg>
  );
}
