import { at, clamp } from "../model/list";
import { neighbours, placeName, type Table } from "../model/table";
import type { Holdings, Point, Territory } from "../model/wire";
import { Icon } from "../ui/Icon";
import { Mark } from "../ui/Mark";
import { type Camera, inView, onScreen, type Size } from "./camera";
import { type Box, overlap } from "./overlap";
import type { Scene } from "./scene";

const MOST = 4;
const [WIDTH, HEIGHT, EDGE] = [168, 34, 6];
/** What the map's buttons take of the top of the window. */
const TOOLS = 52;
const SIDESTEPS = [0, 1, -1, 2, -2, 3, -3];

interface Props {
  table: Table;
  scene: Scene & { holdings: Holdings };
  camera: Camera;
  size: Size;
  /** Asked to pick a territory that can be picked, and to show any other. */
  onPick: (t: Territory) => void;
  onShow: (t: Territory) => void;
}

/** Buttons at the window's edge for the ends of a move, and its other targets, that lie beyond it: Kamchatka from Alaska. */
export function Signposts({ table, scene, camera, size, onPick, onShow }: Props) {
  const { chosen = [], choices = [] } = scene;
  const [from] = chosen;
  if (from === undefined || choices.length === 0 || scene.survey) return null;
  const point = (t: Territory): Point => at(table.geometry.territories, t);
  const targets = chosen.length === 1 ? neighbours(table, from).filter((t) => choices.includes(t)) : [];
  const wanted = [...chosen, ...targets];
  const beyond = wanted.filter((t) => !inView(camera, point(t), size)).slice(0, MOST);
  const taken = [...chosen, ...choices].map((t): Box => ({ ...onScreen(camera, point(t), size), width: 36, height: 56 }));
  return beyond.map((t) => {
    const far = onScreen(camera, point(t), size);
    const spots = SIDESTEPS.map(
      (step): Box => ({
        x: clamp(far.x, WIDTH / 2 + EDGE, size.width - WIDTH / 2 - EDGE),
        y: clamp(far.y + step * (HEIGHT + EDGE), TOOLS + HEIGHT / 2, size.height - HEIGHT / 2 - EDGE),
        width: WIDTH,
        height: HEIGHT,
      }),
    );
    const spot = spots.find((box) => !taken.some((other) => overlap(box, other))) ?? at(spots, 0);
    taken.push(spot);
    const badge = scene.badges?.get(t);
    return (
      <button
        key={t}
        type="button"
        class="signpost"
        style={{ left: `${spot.x}px`, top: `${spot.y}px`, "--bearing": `${Math.atan2(far.y - spot.y, far.x - spot.x)}rad` }}
        onClick={() => (targets.includes(t) ? onPick(t) : onShow(t))}
      >
        <Mark palette={table.palette} seat={at(scene.holdings.owners, t)} />
        <span class="name">{placeName(table, t)}</span>
        <b>{badge?.text ?? scene.holdings.armies[t]}</b>
        <Icon name="next" />
      </button>
    );
  });
}
