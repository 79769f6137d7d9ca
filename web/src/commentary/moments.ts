import type { Arrow, Scene } from "../board/scene";
import { takenBetween } from "../model/holdings";
import { at } from "../model/list";
import { type GameEvent, type Holdings, NOBODY, type Territory } from "../model/wire";
import { count } from "../model/words";

/** One thing to look at: an event, or several of one kind that happen together. */
export interface Moment {
  events: GameEvent[];
  /** The event that it is about. */
  lead: GameEvent;
  caption: string;
  arrows: Arrow[];
  places: Territory[];
  /** How long it is shown at the usual pace. */
  ms: number;
}

type Lengths = Partial<Record<GameEvent["type"], number>>;

const IN_TURNS: Lengths = {
  turn: 400,
  claim: 200,
  capital: 900,
  place: 260,
  trade: 900,
  battle: 600,
  occupy: 160,
  fortify: 520,
  eliminated: 1400,
};
const IN_ROUNDS: Lengths = {
  capital: 900,
  place: 1000,
  march: 1700,
  clash: 1400,
  battle: 1400,
  occupy: 350,
  return: 900,
  stranded: 1400,
  eliminated: 1400,
};

const placesOf = (e: GameEvent) => [e.to, e.from].filter((t) => t !== undefined);

function arrowOf({ type, from, to, seat = NOBODY, other, amount, forces }: GameEvent): Arrow[] {
  if (from === undefined || to === undefined) return [];
  if (type === "battle") return [{ from, to, seat: forces?.[0]?.seat ?? seat }];
  if (type === "attack") return [{ from, to, seat }];
  return [{ from, to, seat, ally: other, label: String(amount) }];
}

const single = (e: GameEvent, lengths: Lengths): Moment => ({
  events: [e],
  lead: e,
  caption: e.text,
  arrows: arrowOf(e),
  places: placesOf(e),
  ms: lengths[e.type] ?? 0,
});

/** Tells a simultaneous round: all deployments, all marches, then each fight among the columns still on the road. */
function roundMoments(events: GameEvent[]): Moment[] {
  const moments: Moment[] = [];
  let columns: Arrow[] = [];
  const among = (fighting: (column: Arrow) => boolean) => columns.map((column) => ({ ...column, faint: !fighting(column) }));
  for (const e of events) {
    const last = moments.at(-1);
    const moment = single(e, IN_ROUNDS);
    if (e.type === "march") columns.push(...moment.arrows);
    if (e.type === "place" || e.type === "march") {
      if (last?.lead.type !== e.type) moments.push({ ...moment, events: [], arrows: [], places: [] });
      const group = at(moments, moments.length - 1);
      group.events.push(e);
      group.arrows.push(...moment.arrows);
      group.caption =
        e.type === "place" ? "New armies are deployed." : `${count(columns.length, "column marches", "columns march")} out.`;
    } else if (e.type === "clash") {
      const meets = (c: Arrow) => moment.places.includes(c.from) && moment.places.includes(c.to);
      moments.push({ ...moment, arrows: among(meets) });
      columns = columns.flatMap((c) => {
        const left = e.forces?.find((force) => force.seat === c.seat)?.survivors;
        return !meets(c) ? [c] : left ? [{ ...c, label: String(left) }] : [];
      });
    } else if (e.type === "occupy" && last?.lead.type === "battle" && last.lead.to === e.to) {
      last.events.push(e);
    } else if (e.type === "battle" || e.type === "occupy") {
      moments.push({ ...moment, arrows: among((c) => c.to === e.to) });
      columns = columns.filter((c) => c.to !== e.to);
    } else {
      moments.push(moment);
    }
  }
  return moments;
}

/** Divides one step's events into moments. */
export function momentsOf(events: GameEvent[], simultaneous: boolean): Moment[] {
  return simultaneous ? roundMoments(events) : events.map((e) => single(e, IN_TURNS));
}

/** Returns how the board shows a moment that led from one position to another. */
export function sceneOf(moment: Moment, before: Holdings, holdings: Holdings): Scene {
  const changes = new Map<Territory, number>();
  if (["place", "trade", "battle", "return"].includes(moment.lead.type)) {
    for (const [t] of moment.events.flatMap((e) => e.changes ?? [])) {
      const change = at(holdings.armies, t) - at(before.armies, t);
      if (change !== 0 && holdings.owners[t] === before.owners[t]) changes.set(t, change);
    }
  }
  const taken = takenBetween(before, holdings);
  return {
    taken,
    arrows: moment.arrows,
    chosen: moment.places,
    follow: moment.places,
    closely: moment.arrows.length > 1,
    changes,
  };
}
