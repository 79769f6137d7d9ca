import type { GameEvent, Holdings, Seat } from "../model/wire";

/** Something that has a sound. */
export type Cue = "dice" | "clash" | "conquest" | "loss" | "elimination" | "turn" | "victory" | "ending";

/** What the board has just been seen to go through. */
export interface Seen {
  events: GameEvent[];
  before: Holdings;
  after: Holdings;
}

/** Returns what a viewer hears of it, in order. Land that passes between others has no sound of its own. */
export function cuesOf({ events, before, after }: Seen, me: Seat, side = [me]): Cue[] {
  const passed = (from: Holdings, to: Holdings) => from.owners.some((owner, t) => owner === me && to.owners[t] !== me);
  const fights = events.filter((e) => e.forces || e.type === "occupy");
  const over = events.find((e) => e.type === "over");
  const heard: [Cue, boolean][] = [
    ["dice", fights.some((e) => e.rolls?.length)],
    ["clash", fights.some((e) => e.forces && !e.rolls?.length)],
    ["conquest", me >= 0 && fights.length > 0 && passed(after, before)],
    ["loss", me >= 0 && fights.length > 0 && passed(before, after)],
    ["elimination", events.some((e) => e.type === "eliminated" || e.type === "resign")],
    [me >= 0 && side.some((seat) => seat === over?.seat) ? "victory" : "ending", over !== undefined],
  ];
  return heard.flatMap(([cue, is]) => (is ? [cue] : []));
}
