import { api } from "../api/client";
import type { Seated, Summary } from "../api/types";
import { isShared } from "../game/device/sharing";
import { sync } from "../keyring/keyring";
import { mySeats, sameSeat } from "../memory";
import { at } from "../model/list";
import { NOBODY } from "../model/wire";
import { capital, count, countdown, list, ordinal } from "../model/words";
import { stored } from "../ui/stored";

const BATCH = 100;

export interface Line {
  seated: Seated;
  game: Summary;
}

/** What the server last said of this browser's games, and when by its own clock. */
export const lastHeard = stored<{ now: number; lines: Line[] }>("summaries", { now: 0, lines: [] });

/** Asks for the games again, with any that other devices have added. */
export async function refresh() {
  await sync().catch(() => {}); // if the server is away, what follows says so
  const seats = mySeats.get();
  const heard: { now: number; lines: Line[] } = { now: 0, lines: [] };
  for (let first = 0; first < seats.length; first += BATCH) {
    const batch = seats.slice(first, first + BATCH);
    const { now, games } = await api.summaries(batch.map(({ id, secret }) => ({ id, secret: secret || undefined })));
    heard.now = now;
    heard.lines.push(...games.map((game, i) => ({ seated: at(batch, i), game })));
  }
  lastHeard.set(heard);
}

const rank = ({ game }: Line) => (game.your_turn ? 0 : ["playing", "waiting", "over", "missing"].indexOf(game.status) + 1);

/** Returns the lines of the seats that are still held, those that wait for their player first. A shared game has one. */
export const ordered = (lines: Line[], seats: Seated[]): Line[] =>
  lines
    .filter((line) => seats.some((seat) => sameSeat(seat, line.seated)))
    .sort((a, b) => rank(a) - rank(b) || b.game.updated - a.game.updated)
    .filter(({ seated: { id } }, i, all) => !isShared(id) || all.findIndex(({ seated }) => seated.id === id) === i);

export const isSolo = ({ bots = [], names, seat }: Summary) => seat !== NOBODY && bots.length === names.length - 1;

export function titleOf(game: Summary): string {
  if (game.title || !isSolo(game)) return game.title || game.names.join(", ") || "A lost game";
  const levels = (game.bots ?? []).map((bot) => bot.split(":")[0] ?? bot);
  const kinds = [...new Set(levels)].map((level) => count(levels.filter((other) => other === level).length, `${level} bot`));
  return `Against ${list(kinds)}`;
}

export function detailsOf({ created, map_name, mode, round }: Summary, now: number): string {
  const thisYear = created && new Date(created).getFullYear() === new Date(now).getFullYear();
  const when: Intl.DateTimeFormatOptions = thisYear ? { hour: "numeric", minute: "2-digit" } : { year: "numeric" };
  const begun = created && new Date(created).toLocaleString(undefined, { day: "numeric", month: "short", ...when });
  return capital([begun, round > 0 && `round ${round}`, map_name, mode !== "turns" && mode].filter(Boolean).join(" · "));
}

export function statusOf(game: Summary, now: number): string {
  if (game.your_turn) return game.deadline ? `Your turn, ${countdown((game.deadline - now) / 1000)} left` : "Your turn";
  if (game.status === "missing") return "Gone, or no longer yours";
  if (game.status === "waiting") return "Not started";
  if (game.status === "playing") return game.paused ? "Paused" : game.away ? "A bot plays for you" : "Under way";
  if (game.cancelled) return "Cancelled";
  const me = isShared(game.id) ? NOBODY : game.seat; // on a shared device, nobody in particular is "you"
  const unwon = game.place && me !== NOBODY ? `You came ${ordinal(game.place)}` : "No winner";
  const winners = game.winners ?? [game.winner];
  const mine = game.winners ? "Your team" : game.away ? "Your bot" : "You";
  const victors = winners.includes(me) ? mine : list(winners.map((seat) => game.names[seat] ?? ""));
  const result = game.winner === NOBODY ? unwon : `${victors} won`;
  return game.rematch && !isSolo(game) ? `${result}; rematch offered` : result;
}
