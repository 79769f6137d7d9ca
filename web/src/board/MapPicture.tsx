import type { ComponentChildren } from "preact";
import type { DrawnMap, Palette } from "../model/wire";
import { useArtwork } from "./Artwork";
import { Shores, Terrain } from "./Terrain";

/** A still picture of a map, its own or coloured by continent. */
export function MapPicture({ drawn, palette, children }: { drawn: DrawnMap; palette: Palette; children?: ComponentChildren }) {
  const { width, height } = drawn.geometry;
  const artwork = useArtwork(drawn.geometry);
  return (
    <svg class="terrain map-picture" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={`The map ${drawn.map.name}`}>
      {artwork ?? (
        <>
          <Shores geometry={drawn.geometry} palette={palette} />
          <Terrain drawn={drawn} palette={palette} />
        </>
      )}
      {children}
    </svg>
  );
}
