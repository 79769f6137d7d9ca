import { clamp } from "../model/list";
import type { Geometry, Point } from "../model/wire";

/** The point of the map in the middle of the window, and pixels per unit of the map. */
export interface Camera extends Point {
  scale: number;
}

export interface Size {
  width: number;
  height: number;
}

const CLOSEST = 4;

export function whole(map: Geometry, window: Size): Camera {
  const scale = Math.min(window.width / map.width, window.height / (map.height + 12), CLOSEST / 2);
  return { x: map.width / 2, y: map.height / 2, scale };
}

/** Returns the least scale at which the map leaves none of the window empty. */
export const filling = (map: Geometry, window: Size): number =>
  Math.min(Math.max(window.width / map.width, window.height / map.height), CLOSEST / 2);

/** Returns where a point of the map is drawn, in pixels from the window's top left corner. */
export const onScreen = ({ x, y, scale }: Camera, point: Point, window: Size): Point => ({
  x: window.width / 2 + (point.x - x) * scale,
  y: window.height / 2 + (point.y - y) * scale,
});

/** Whether enough of a counter at a point is in the window to be read and picked. */
export function inView(camera: Camera, point: Point, window: Size): boolean {
  const { x, y } = onScreen(camera, point, window);
  return Math.min(x, y, window.width - x, window.height - y) >= 6;
}

function bounds(points: Point[]): Point & Size {
  const [xs, ys] = [points.map((p) => p.x), points.map((p) => p.y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

export function middleOf(points: Point[]): Point {
  const { x, y } = bounds(points);
  return { x, y };
}

/** Returns a camera on the middle of some points, zoomed out if they need it. */
export function surveying(camera: Camera, points: Point[], window: Size): Camera {
  const { x, y, width, height } = bounds(points);
  const around = 64;
  return {
    x,
    y,
    scale: Math.min(camera.scale, (window.width - around) / (width || 1), (window.height - around) / (height || 1)),
  };
}

/** Returns the nearest camera that keeps the map in the window. */
export function confine(camera: Camera, map: Geometry, window: Size): Camera {
  const least = whole(map, window).scale;
  const scale = clamp(camera.scale, least, CLOSEST);
  const slack = scale > least * 1.01 ? 48 / scale : 0;
  const within = (centre: number, length: number, shown: number) => {
    const reach = Math.max(0, (length - shown / scale) / 2) + slack;
    return clamp(centre, length / 2 - reach, length / 2 + reach);
  };
  return { scale, x: within(camera.x, map.width, window.width), y: within(camera.y, map.height, window.height) };
}

/** Zooms about a point, given in pixels from the middle of the window. */
export function zoomed(camera: Camera, factor: number, about: Point = { x: 0, y: 0 }): Camera {
  const scale = Math.min(camera.scale * factor, CLOSEST);
  const shift = 1 / camera.scale - 1 / scale;
  return { scale, x: camera.x + about.x * shift, y: camera.y + about.y * shift };
}

/** Returns a camera that shows the points at no less than a scale, moving as little as it can. The first point is always shown. */
export function framing(camera: Camera, points: Point[], window: Size, leastScale: number): Camera {
  const [first] = points;
  if (!first) return camera;
  // The map's buttons lie along the top of the window, and the dice along its bottom.
  const margins = { x: Math.min(56, window.width / 9), y: Math.min(88, window.height / 4) };
  const scale = Math.max(camera.scale, leastScale);
  const along = (axis: "x" | "y", shown: number) => {
    const reach = (shown / 2 - margins[axis]) / scale;
    const near = points.map((p) => p[axis]).filter((v) => Math.abs(v - first[axis]) < 2 * reach);
    const [low, high] = [Math.min(...near), Math.max(...near)];
    const inView = scale === camera.scale && low >= camera[axis] - reach && high <= camera[axis] + reach;
    return inView ? camera[axis] : clamp((low + high) / 2, first[axis] - reach, first[axis] + reach);
  };
  return { scale, x: along("x", window.width), y: along("y", window.height) };
}

export function viewBox({ x, y, scale }: Camera, window: Size): string {
  const [width, height] = [window.width / scale, window.height / scale];
  return `${x - width / 2} ${y - height / 2} ${width} ${height}`;
}
