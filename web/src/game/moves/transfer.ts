import type { Scene } from "../../board/scene";
import { reinforced } from "../../model/holdings";
import type { Territory } from "../../model/wire";
import type { Turn } from "./move";

/** Shows the board as it would stand once so many armies had moved. */
export function transferScene({ position, you }: Turn, from: Territory, to: Territory, moved: number): Scene {
  const changes = new Map([
    [from, -moved],
    [to, moved],
  ]);
  return {
    holdings: reinforced(position, changes),
    chosen: [from, to],
    follow: [to, from],
    arrows: [{ from, to, seat: you.seat }],
  };
}
