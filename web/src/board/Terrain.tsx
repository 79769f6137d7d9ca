import { at } from "../model/list";
import { tint } from "../model/table";
import { type DrawnMap, type Geometry, NOBODY, type Palette, type Seat, type Territory } from "../model/wire";
import { signed } from "../model/words";
import { classes } from "../ui/classes";
import { Fog } from "../variants/Fog";

interface Props {
  drawn: DrawnMap;
  palette: Palette;
  /** Without owners, land takes its continent's colour. */
  owners?: Seat[];
  unseen?: Territory[];
  spotlight?: Territory[];
  /** It lies over the map's own picture, which shows the borders, routes and continents. */
  pictured?: boolean;
}

const continentTint = (geometry: Geometry, palette: Palette, c: number) => ({
  "--continent": at(palette.continents, at(geometry.continents, c).colour),
});

/** The shallow water, and a band along each continent's shore by which it is known once owners colour the land. */
export function Shores({ geometry, palette }: { geometry: Geometry; palette: Palette }) {
  return (
    <>
      <path class="shallows" d={geometry.coast} />
      {geometry.continents.map((region, c) => (
        <path key={c} class="shore" d={region.path} style={continentTint(geometry, palette, c)} />
      ))}
    </>
  );
}

/** The land, its borders and its routes. */
export function Terrain({ drawn: { map, geometry }, palette, owners, unseen = [], spotlight = [], pictured }: Props) {
  const continent = (c: number) => continentTint(geometry, palette, c);
  const lit = new Set(spotlight);
  const walls = geometry.walls.map((wall) => wall.path).join("");
  const links = pictured ? geometry.links.filter((link) => lit.has(link.from) && lit.has(link.to)) : geometry.links;
  return (
    <g class={classes(pictured && "pictured", pictured && geometry.picture?.traced && "traced")}>
      {geometry.territories.map((shape, t) => {
        const owner = owners?.[t];
        const held = owner !== undefined && owner !== NOBODY;
        return (
          <path
            key={t}
            class={classes(
              "land",
              held ? "held" : owners && "empty",
              unseen.includes(t) && "fogged",
              lit.size > 0 && !lit.has(t) && "faded",
            )}
            d={shape.path}
            data-territory={t}
            style={held ? tint(palette, owner) : continent(at(map.territories, t).continent)}
          />
        );
      })}
      {!pictured && (
        <>
          <path class="coast" d={geometry.coast} />
          <path class="frontier" d={geometry.frontiers} />
          <path class="frontier inner" d={geometry.frontiers} />
          <path class="wall" d={walls} />
          <path class="wall studs" d={walls} />
        </>
      )}
      {unseen.length > 0 && <Fog geometry={geometry} unseen={unseen} />}
      <marker id="port" class="port" viewBox="-4 -4 8 8" markerWidth="7" markerHeight="7" markerUnits="userSpaceOnUse">
        <circle r="2.6" />
      </marker>
      {links.map((link, i) => (
        <g
          key={i}
          class={classes("route", link.arrow && "one-way")}
          opacity={lit.size === 0 ? link.opacity : lit.has(link.from) && lit.has(link.to) ? 1 : link.opacity * 0.4}
        >
          <path d={link.path} marker-start="url(#port)" marker-end={link.arrow ? undefined : "url(#port)"} />
          {link.arrow && <path class="head" d={link.arrow} />}
        </g>
      ))}
      {geometry.continents.map(
        ({ x, y, size }, c) =>
          size > 0 &&
          !pictured && (
            <text key={c} class="continent-title" x={x} y={y} font-size={size} style={continent(c)}>
              {at(map.continents, c).name.toUpperCase()} <tspan>{signed(at(map.continents, c).bonus)}</tspan>
            </text>
          ),
      )}
    </g>
  );
}
