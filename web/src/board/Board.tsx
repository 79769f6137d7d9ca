import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { at, clamp } from "../model/list";
import { placeName, type Table } from "../model/table";
import type { Holdings, Territory } from "../model/wire";
import { signed } from "../model/words";
import { IconButton } from "../ui/Button";
import { classes } from "../ui/classes";
import { useHotkey } from "../ui/hotkey";
import { Arrows, SketchedArrow } from "./Arrows";
import { Captions } from "./Captions";
import { framing, viewBox, whole, zoomed } from "./camera";
import { cycle, steer } from "./cursor";
import { legibility } from "./legibility";
import { describeHolding, Pieces } from "./Pieces";
import type { Gesture, Scene } from "./scene";
import { Shores, Terrain } from "./Terrain";
import { useCamera } from "./useCamera";
import { useDragging } from "./useDragging";
import { useDrawing } from "./useDrawing";

const SMALL_MAP = 60;

const territoryOf = (e: Event): Territory | undefined => {
  const found = (e.target as Element).closest("[data-territory]")?.getAttribute("data-territory");
  return found ? Number(found) : undefined;
};

interface Props {
  table: Table;
  scene: Scene & { holdings: Holdings };
  /** Told of every pick; the territory is undefined for the sea. */
  onPick?: (t: Territory | undefined, gesture: Gesture) => void;
  children?: ComponentChildren;
}

/** The map with a position on it, to be panned, zoomed and picked from by pointer or keyboard. */
export function Board({ table, scene, onPick, children }: Props) {
  const { map, geometry, palette } = table;
  const surface = useRef<HTMLDivElement>(null);
  const { camera, size, zoomedIn, jump, glide } = useCamera(surface, geometry);
  const { sketch, begin } = useDrawing(scene.drawing, zoomedIn);
  useDragging(surface, jump, begin);
  const spotlight = sketch ? [sketch.from, ...sketch.ends] : scene.spotlight;
  const [cursor, setCursor] = useState(0);
  const [pointed, setPointed] = useState<Territory>();
  const [byContinent, setByContinent] = useState(false);

  const limits = useMemo(() => legibility(geometry), [geometry]);
  const readable = camera.scale >= limits.readable;
  const show = (territories: Territory[], closely = !readable) => {
    const points = territories.map((t) => at(geometry.territories, t));
    glide((c) => framing(c, points, size, closely ? limits.playable : 0));
  };
  // A zoom that was made for the player is undone once there is nothing to follow, on a map small enough to take in at a glance.
  const zoomedFor = useRef(false);
  useEffect(() => {
    const following = scene.follow ?? [];
    if (scene.closely && !zoomedIn && map.territories.length <= SMALL_MAP) zoomedFor.current = true;
    if (following.length > 0 || !zoomedFor.current) return show(following, scene.closely ?? false);
    zoomedFor.current = false;
    if (camera.scale <= limits.playable * 1.01) glide(() => whole(geometry, size));
  }, [scene.follow?.join()]);

  const lastClicked = useRef<Territory | undefined>(undefined);
  const onClick = (e: MouseEvent) => {
    const t = territoryOf(e);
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

  // Labels are laid out again only at steps of the zoom.
  const scale = 1.06 ** Math.round(Math.log(camera.scale) / Math.log(1.06));
  const radius = limits.radius(scale);
  const owners = byContinent ? undefined : scene.holdings.owners;
  // The lists are compared by value.
  const terrain = useMemo(
    () => <Terrain drawn={table} palette={palette} owners={owners} spotlight={spotlight} />,
    [geometry, owners?.join(), spotlight?.join()],
  );
  const shores = useMemo(() => <Shores geometry={geometry} palette={palette} />, [geometry, palette]);
  const captions = useMemo(
    () => <Captions drawn={{ map, geometry }} scale={scale} radius={radius} />,
    [map, geometry, scale, radius],
  );
  const pieces = useMemo(
    () => (
      <>
        {scene.chosen?.map((t) => (
          <path key={t} class="outline" d={at(geometry.territories, t).path} />
        ))}
        {captions}
        <Arrows arrows={scene.arrows ?? []} geometry={geometry} palette={palette} radius={radius} />
        <Pieces table={table} scene={scene} holdings={scene.holdings} radius={radius} cursor={cursor} />
      </>
    ),
    [table, geometry, palette, scene, captions, radius, cursor],
  );
  const box = viewBox(camera, size);
  const continent = pointed === undefined ? undefined : at(map.continents, at(map.territories, pointed).continent);

  return (
    <div class="board" style={{ "--pen": `${clamp(scale * 1.15, 0.55, 1.4).toFixed(1)}px` }}>
      <div
        ref={surface}
        class={classes(
          "surface",
          !readable && "distant",
          pointed !== undefined && scene.choices?.includes(pointed) && "pickable",
        )}
        role="application"
        aria-label="The map. Arrow keys move, N goes to the next choice, and Enter picks."
        onClick={onClick}
        onContextMenu={(e) => {
          e.preventDefault();
          onPick?.(territoryOf(e), "back");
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
          {shores}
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
      <div class="board-tools">
        <IconButton icon="plus" label="Zoom in" hotkey="+" onClick={() => glide((c) => zoomed(c, 1.5))} />
        <IconButton
          icon="minus"
          label="Zoom out"
          hotkey="-"
          disabled={!zoomedIn}
          onClick={() => glide((c) => zoomed(c, 1 / 1.5))}
        />
        <IconButton
          icon="frame"
          label="Whole map"
          hotkey="0"
          disabled={!zoomedIn}
          onClick={() => glide(() => whole(geometry, size))}
        />
        <IconButton
          icon="globe"
          label="Colour by continent"
          hotkey="m"
          pressed={byContinent}
          onClick={() => setByContinent(!byContinent)}
        />
      </div>
      {children}
    </div>
  );
}
