// What placing in a turn and deploying in a round have in common.
import type { Badge, Gesture } from "../../board/scene";
import type { Territory } from "../../model/wire";
import { Choice } from "../../ui/Choice";

/** Returns how many armies a pick adds to a territory; a negative number takes some back. */
export function added(gesture: Gesture, handful: number, left: number, alreadyThere: number): number {
  if (gesture === "back") return -Math.min(handful, alreadyThere);
  return gesture === "all" ? left : Math.min(handful, left);
}

export const additionBadges = (additions: Map<Territory, number>): Map<Territory, Badge> =>
  new Map([...additions].map(([t, n]) => [t, { text: `+${n}`, tone: "plain" }]));

/** Chooses how many armies one click places. */
export function Handful({ total, value, onChange }: { total: number; value: number; onChange: (value: number) => void }) {
  const sizes = [1, 5, 25].filter((size) => size < total).map((size): [number, string] => [size, `+${size}`]);
  return total > 1 ? (
    <Choice label="Armies for each click" value={value} options={[...sizes, [Infinity, "All"]]} onChange={onChange} />
  ) : null;
}
