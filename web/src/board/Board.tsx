import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { at, best, clamp, range } from "../model/list";
import { placeName, type Table } from "../model/table";
import type { Holdings, Territory } from "../model/wire";
import { signed } from "../model/words";
import { IconButton } from "../ui/Button";
import { classes } from "../ui/classes";
import { useHotkey } from "../ui/hotkey";
import { Capitals } from "../variants/Capitals";
import { captain } from "../variants/teams";
import { Arrows, SketchedArrow } from "./Arrows";
import { ArtworkSwitch, useArtwork } from "./Artwork";
import { Captions } from "./Captions";
import { onScreen, viewBox, zoomed } from "./camera";
import { cycle, steer } from "./cursor";
import { legibility } from "./legibility";
import { describeHolding, Pieces } from "./Pieces";
import { beginPainting } from "./painting";
import { Signposts } from "./Signposts";
import type { Gesture, Scene } from "./scene";
import { Shores, Terrain } from "./Terrain";
import { useCamera } from "./useCamera";
import { useDragging } from "./useDragging";
import { territoryAt, useDrawing } from "./useDrawing";
import { useFraming } from "./useFraming";

/** How far from a counter, in its radii, a click still hits it. */
const HALO = 1.6;
/** The scale below which continents' names would be too small to read. */
const UNTITLED = 0.36;
/** The corner that a battle's tray takes, unless the battle is there. */
const TRAY = { width: 260, height: 120 };

const territoryOf = (e: Event) => territoryAt(e.target as Element);

interface Props {
  table: Table;
  scene: Scene & { holdings: Holdings };
  /** Told of every pick; the territory is undefined for the sea. */
  onPick?: (t: Territory | undefined, gesture: Gesture) => void;
  /** More buttons to stand beside the map's own. */
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

/** The map with a position on it, to be panned, zoomed and picked from by pointer or keyboard. */
export function Board({ table, scene, onPick, tools, children }: Props) {
  const { map, geometry, palette } = table;
  const surface = useRef<HTMLDivElement>(null);
  const view = useCamera(surface, geometry);
  const { camera, size, zoomedIn, jump, glide } = view;
  const { sketch, begin } = useDrawing(scene.drawing, zoomedIn);
  useDragging(surface, jump, (down) => beginPainting(scene.painting, zoomedIn, down) ?? begin(down));
  const spotlight = sketch ? [sketch.from, ...sketch.ends] : scene.spotlight;
  const [cursor, setCursor] = useState(0);
  const [pointed, setPointed] = useState<Territory>();
  const [byContinent, setByContinent] = useState(false);

  const limits = useMemo(() => legibility(geometry), [geometry]);
  const readable = camera.scale >= limits.readable;
  const { show, showWhole, showFront } = useFraming(table, scene, limits, view);
  // Labels are laid out again only at steps of the zoom.
  const scale = 1.06 ** Math.round(Math.log(camera.scale) / Math.log(1.06));
  const radius = limits.radius(scale);

  /** Returns what a click means: the nearest counter within reach, whatever lies over it, or else what was hit. */
  const aimedAt = (e: MouseEvent): Territory | undefined => {
    const box = surface.current?.getBoundingClientRect();
    if (!box) return undefined;
    const distance = (t: Territory) => {
      const { x, y } = onScreen(camera, at(geometry.territories, t), size);
      return Math.hypot(box.x + x - e.clientX, box.y + y - e.clientY) / camera.scale;
    };
    const reach = radius * ((e.target as Element).closest(".piece") ? HALO : 1);
    const nearest = best(range(map.territories.length), (t) => -distance(t));
    return nearest !== undefined && distance(nearest) <= reach ? nearest : territoryOf(e);
  };
  const lastClicked = useRef<Territory | undefined>(undefined);
  const onClick = (e: MouseEvent) => {
    const t = aimedAt(e);
    // Quick taps on two neighbours also count as a double click.
    const again = e.detail > 1 && t === lastClicked.current;
    lastClicked.current = t;
    if (t !== undefined && !readable) show([t]);
    else onPick?.(t, e.shiftKey ? "all" : again ? "again" : "plain");
  };
  const focus = (t: Territory | undefined) => {
    if (t === undefined) return;
    surface.current?.querySelector<SVGElement>(`.piece[data-territory="${t}"]`)?.focus({ preventScroll: true });
    show([t]);
  };
  useHotkey("n", (e) => focus(cycle(scene.choices ?? [], cursor, e.shiftKey)));
  useHotkey("=", () => glide((c) => zoomed(c, 1.5)));
  const onKeyDown = (e: KeyboardEvent) => {
    const next = steer(geometry, cursor, e.key);
    if (next !== undefined) focus(next);
    else if (e.key === "Enter" || e.key === " ") onPick?.(cursor, e.shiftKey ? "all" : e.repeat ? "again" : "plain");
    else if (e.key === "Backspace" || e.key === "Delete") onPick?.(cursor, "back");
    else return;
    e.preventDefault();
  };

  // A team's land has one colour, and its counters tell the members apart.
  const owners = byContinent ? undefined : scene.holdings.owners.map((owner) => captain(table, owner));
  const { unseen } = scene.holdings;
  const artwork = useArtwork(geometry);
  const pictured = artwork !== undefined;
  // The lists are compared by value.
  const terrain = useMemo(
    () => <Terrain drawn={table} palette={palette} owners={owners} unseen={owners && unseen} {...{ spotlight, pictured }} />,
    [geometry, pictured, owners?.join(), unseen?.join(), spotlight?.join()],
  );
  const shores = useMemo(() => <Shores geometry={geometry} palette={palette} />, [geometry, palette]);
  const captions = useMemo(
    () => !pictured && <Captions drawn={{ map, geometry }} scale={scale} radius={radius} />,
    [map, geometry, scale, radius, pictured],
  );
  const pieces = useMemo(
    () => (
      <>
        {scene.chosen?.map((t) => (
          <path key={t} class="outline" d={at(geometry.territories, t).path} />
        ))}
        {scene.taken?.map((t) => (
          <path key={`taken${t}:${scene.holdings.owners[t]}`} class="taken" d={at(geometry.territories, t).path} />
        ))}
        <Capitals geometry={geometry} capitals={scene.holdings.capitals} radius={radius} />
        {captions}
        <Arrows arrows={scene.arrows ?? []} geometry={geometry} palette={palette} radius={radius} />
        <Pieces table={table} scene={scene} holdings={scene.holdings} radius={radius} cursor={cursor} />
      </>
    ),
    [table, geometry, palette, scene, captions, radius, cursor],
  );
  // A finger never leaves the territory that it touched.
  useEffect(() => void (showFront && setPointed(undefined)), [scene.turn, scene.survey]);
  const underTray = scene.chosen?.some((t) => {
    const { x, y } = onScreen(camera, at(geometry.territories, t), size);
    return x < Math.min(TRAY.width, size.width / 2) && y > size.height - TRAY.height;
  });
  const box = viewBox(camera, size);
  const continent = pointed === undefined ? undefined : at(map.continents, at(map.territories, pointed).continent);

  return (
    <div
      class={classes("board", underTray && "fighting-left")}
      style={{ "--pen": `${clamp(scale * 1.15, 0.55, 1.4).toFixed(1)}px` }}
    >
      <h2 class="unseen">The map</h2>
      <div
        ref={surface}
        class={classes(
          "surface",
          !readable && "distant",
          pictured && !geometry.picture?.traced && "shapeless",
          scale < UNTITLED && "untitled",
          pointed !== undefined && scene.choices?.includes(pointed) && "pickable",
        )}
        role="application"
        aria-label="The map. Arrow keys move, N goes to the next choice, and Enter picks."
        onClick={onClick}
        onContextMenu={(e) => {
          e.preventDefault();
          onPick?.(aimedAt(e), "back");
        }}
        onKeyDown={onKeyDown}
        onFocusIn={(e) => {
          const t = territoryOf(e);
          if (t !== undefined && (e.target as Element).matches(":focus-visible")) show([t]);
          setCursor(t ?? cursor);
          setPointed(territoryOf(e));
        }}
        onPointerOver={(e) => setPointed(territoryOf(e))}
        onPointerLeave={(e) => e.pointerType === "mouse" && setPointed(undefined)}
      >
        <svg class="terrain" viewBox={box} aria-hidden="true">
          {artwork ?? shores}
        </svg>
        <svg class="terrain" viewBox={box} aria-hidden="true">
          {terrain}
        </svg>
        {/* biome-ignore lint/a11y/noSvgWithoutTitle: a title would show as a tooltip all over the map */}
        <svg class="pieces" viewBox={box}>
          {pointed !== undefined && <path class="pointed" d={at(geometry.territories, pointed).path} />}
          {sketch && <SketchedArrow {...{ sketch, geometry, palette, radius }} seat={table.me} />}
          {pieces}
        </svg>
      </div>
      {pointed !== undefined && continent && (
        <p class="nameplate">
          <b>{placeName(table, pointed)}</b>
          <span>{describeHolding(table, scene.holdings, pointed)}</span>
          <span>
            {continent.name} {signed(continent.bonus)}
          </span>
        </p>
      )}
      {zoomedIn && (
        <Signposts
          {...{ table, scene, camera, size }}
          onPick={(t) => {
            setPointed(t);
            onPick?.(t, "plain");
          }}
          onShow={(t) => show([t])}
        />
      )}
      <div class="board-tools">
        <span class="zoom">
          <IconButton icon="plus" label="Zoom in" hotkey="+" onClick={() => glide((c) => zoomed(c, 1.5))} />
          <IconButton
            icon="minus"
            label="Zoom out"
            hotkey="-"
            disabled={!zoomedIn}
            onClick={() => glide((c) => zoomed(c, 1 / 1.5))}
          />
        </span>
        {showFront && !zoomedIn ? (
          <IconButton icon="target" label="Close up" hotkey="0" onClick={showFront} />
        ) : (
          <IconButton icon="frame" label="Whole map" hotkey="0" disabled={!zoomedIn} onClick={showWhole} />
        )}
        <IconButton
          icon="globe"
          label="Colour by continent"
          hotkey="m"
          pressed={byContinent}
          onClick={() => setByContinent(!byContinent)}
        />
        <ArtworkSwitch geometry={geometry} hotkey="i" />
        {tools}
      </div>
      {children}
    </div>
  );
}
