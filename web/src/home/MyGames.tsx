import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Seated, Summary } from "../api/types";
import { seatLink } from "../game/sitDown";
import { forget, mySeats } from "../memory";
import { at } from "../model/list";
import { NOBODY, type Palette } from "../model/wire";
import { countdown } from "../model/words";
import { IconButton } from "../ui/Button";
import { Mark } from "../ui/Mark";
import { useStored } from "../ui/stored";
import { useLoad } from "../ui/useLoad";
import { useTitle } from "../ui/useTitle";

const REFRESH_MS = 15_000;
const BATCH = 100;

interface Line {
  seated: Seated;
  game: Summary;
  now: number;
}

async function summarise(seats: Seated[]): Promise<Line[]> {
  const lines: Line[] = [];
  for (let first = 0; first < seats.length; first += BATCH) {
    const batch = seats.slice(first, first + BATCH);
    const { now, games } = await api.summaries(batch.map(({ id, secret }) => ({ id, secret: secret || undefined })));
    lines.push(...games.map((game, i) => ({ seated: at(batch, i), game, now })));
  }
  const rank = ({ game }: Line) => (game.your_turn ? 0 : ["playing", "waiting", "over", "missing"].indexOf(game.status) + 1);
  return lines.sort((a, b) => rank(a) - rank(b) || b.game.updated - a.game.updated);
}

function status({ game, now }: Line): string {
  if (game.your_turn) return game.deadline ? `Your turn, ${countdown((game.deadline - now) / 1000)} left` : "Your turn";
  if (game.status !== "over") return { waiting: "Not started", playing: "Under way", missing: "Not on this server" }[game.status];
  if (game.winner === NOBODY) return "No winner";
  return game.winner === game.seat ? "You won" : `${game.names[game.winner]} won`;
}

/** The games in which this browser has a seat, those that wait for it first. */
export function MyGames({ palette }: { palette: Palette }) {
  const seats = useStored(mySeats);
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((n) => n + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const { value: lines = [] } = useLoad(`${seats.length}:${tick}`, () => summarise(seats));
  const due = lines.filter((line) => line.game.your_turn).length;
  useTitle(due > 0 ? `● Your turn (${due})` : "");
  if (lines.length === 0) return null;
  return (
    <section class="stack">
      <h2>My games</h2>
      <ul class="panel games">
        {lines.map((line) => {
          const { seated, game } = line;
          return (
            <li key={`${seated.id}:${seated.seat}`}>
              <a href={seatLink(seated)}>
                <Mark palette={palette} seat={seated.seat} />
                <span class="name">
                  <b>{game.title || game.names.join(", ") || "A lost game"}</b>
                  <small>{[game.map_name, game.mode, game.round > 0 && `round ${game.round}`].filter(Boolean).join(" · ")}</small>
                </span>
                <span class={game.your_turn ? "pill due" : "pill"}>{status(line)}</span>
              </a>
              {(game.status === "over" || game.status === "missing") && (
                <IconButton icon="close" label="Remove from this list" onClick={() => forget(seated)} />
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
