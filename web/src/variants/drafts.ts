// A team's orders in a simultaneous round.
import type { Scene } from "../board/scene";
import { additionBadges } from "../game/moves/handful";
import type { Turn } from "../game/moves/move";
import { balance, columnsOf, deploymentsOf } from "../game/orders/draft";
import { reinforced } from "../model/holdings";
import { sum } from "../model/list";
import { seatName, type Table } from "../model/table";
import type { Position, Seat, Territory } from "../model/wire";
import { armies, list } from "../model/words";
import { teammates } from "./teams";

const draftsOf = (seats: Seat[], position: Position) =>
  seats.map((seat) => ({ seat, orders: position.seats[seat]?.orders ?? [] }));

/** Adds the columns and deployments that some seats have saved so far. */
export function withDrafts<S extends Scene>(scene: S, seats: Seat[], position: Position): S {
  const drafts = draftsOf(seats, position).filter(({ orders }) => orders.length > 0);
  if (drafts.length === 0) return scene;
  const arrows = drafts.flatMap(({ seat, orders }) =>
    columnsOf(orders).map(({ from, to, armies, for: ally }) => ({ from, to, seat, ally, label: String(armies) })),
  );
  const orders = drafts.flatMap((draft) => draft.orders);
  const changes = new Map(
    orders.map((order) => (order.type === "send" ? order.from : order.to)).map((t) => [t, balance(orders, t)]),
  );
  // As while they are written, a counter shows what stays, and a badge would cover the arrows that leave it.
  const badged = [...deploymentsOf(orders)].filter(([t]) => !arrows.some(({ from }) => from === t));
  return {
    ...scene,
    holdings: reinforced(scene.holdings ?? position, changes),
    arrows: [...arrows, ...(scene.arrows ?? [])],
    badges: new Map([...additionBadges(new Map(badged)), ...(scene.badges ?? [])]),
  };
}

/** Says what the team's saved drafts would do to a territory, as the server has worked it out. */
export function teamForecast({ table, position, you }: Turn, to: Territory, saved: boolean): string {
  const forecast = saved ? you.forecasts?.find((f) => f.to === to) : undefined;
  if (!forecast) return "…";
  const help = draftsOf(teammates(table, table.me), position).flatMap(({ seat, orders }) => {
    const sent = sum(columnsOf(orders).map((column) => (column.to === to ? column.armies : 0)));
    return sent > 0 ? [`${seatName(table, seat)}'s ${sent}`] : [];
  });
  const { holder } = forecast;
  const taker = holder === you.seat ? "you take it" : `${seatName(table, holder)} takes it`;
  const result = `${you.side.includes(holder) ? taker : "it holds"} with ${armies(forecast.armies)} left`;
  const outcome = `${help.length > 0 ? `counting ${list(help)}, ` : ""}${forecast.armies > 0 ? result : "nobody is left there"}`;
  return forecast.supporters ? `${outcome}. ${supporting(table, forecast.supporters)}` : outcome;
}

/** What becomes of a column that supports. */
export const SUPPORTERS_FATE = "survivors go home, and are lost if home has fallen";

function supporting(table: Table, seats: Seat[]): string {
  const mine = seats.includes(table.me);
  const others = seats.filter((seat) => seat !== table.me).map((seat) => seatName(table, seat));
  return `${list(mine ? ["You", ...others] : others)} only ${seats.length > 1 || mine ? "support" : "supports"}: ${SUPPORTERS_FATE}`;
}
