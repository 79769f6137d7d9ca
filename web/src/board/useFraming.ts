import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { at } from "../model/list";
import type { Table } from "../model/table";
import type { Holdings, Territory } from "../model/wire";
import { type Camera, filling, framing, inView, surveying, whole } from "./camera";
import { frontOf } from "./front";
import type { Legibility } from "./legibility";
import type { Scene } from "./scene";
import type { useCamera } from "./useCamera";

const SMALL_MAP = 60;
const SMALL_WINDOW = 620;

/** Points the camera at what a scene is about. On a phone it rests on the viewer's front, and elsewhere on the whole map. */
export function useFraming(
  table: Table,
  scene: Scene & { holdings: Holdings },
  limits: Legibility,
  { camera, size, zoomedIn, jump, glide }: ReturnType<typeof useCamera>,
) {
  const { map, geometry } = table;
  const points = (territories: Territory[]) => territories.map((t) => at(geometry.territories, t));
  const show = (territories: Territory[], closely = camera.scale < limits.readable) =>
    glide((c) => framing(c, points(territories), size, closely ? limits.playable : 0));

  const cramped = size.width < SMALL_WINDOW && whole(geometry, size).scale < limits.playable * 0.85;
  const front = (c: Camera): Camera => {
    const scale = Math.max(limits.playable, filling(geometry, size));
    const view = { width: size.width / scale, height: size.height / scale };
    return { ...c, ...frontOf(table, scene.holdings, table.me, view), scale };
  };
  // A player who has asked for the whole map keeps it.
  const wantsWhole = useRef(false);
  const restsOnFront = () => cramped && !wantsWhole.current && scene.holdings.owners.includes(table.me);
  useLayoutEffect(() => void (restsOnFront() && jump(front)), [cramped]);
  useEffect(() => void (scene.turn !== undefined && restsOnFront() && glide(front)), [scene.turn]);

  // A zoom that was made for the player is undone once there is nothing to follow, on a map small enough to take in at a glance.
  const zoomedFor = useRef(false);
  const following = scene.follow ?? [];
  useEffect(() => {
    if (scene.closely && !zoomedIn && map.territories.length <= SMALL_MAP) zoomedFor.current = true;
    if (following.length > 0) return show(following, scene.closely ?? false);
    if (!zoomedFor.current) return;
    zoomedFor.current = false;
    if (camera.scale <= limits.playable * 1.01) glide(() => whole(geometry, size));
  }, [following.join()]);
  // The dock and the tabs take more or less of the window as the game goes on.
  useEffect(() => void (following.length > 0 && show(following, scene.closely && zoomedIn)), [size.width, size.height]);

  useEffect(() => {
    const choices = points(scene.choices ?? []);
    const lost = following.length === 0 && !choices.some((p) => inView(camera, p, size));
    if (cramped && lost) glide((c) => framing(c, choices, size, 0));
  }, [scene.choices?.join()]);

  const surveyed = useRef<Camera | undefined>(undefined);
  useEffect(() => {
    const [{ survey }, before] = [scene, surveyed.current];
    if (!cramped) return;
    surveyed.current = survey && (before ?? camera);
    if (survey) glide((c) => surveying(c, points(survey), size));
    else if (before) glide(() => framing(before, points(following), size, scene.closely ? limits.playable : 0));
  }, [scene.survey?.join(), size.width, size.height]);

  const showWhole = () => {
    wantsWhole.current = true;
    glide(() => whole(geometry, size));
  };
  const showFront = () => {
    wantsWhole.current = zoomedFor.current = false;
    glide(front);
  };
  return { show, showWhole, showFront: cramped ? showFront : undefined };
}
