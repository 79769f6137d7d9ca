import { useEffect, useState } from "preact/hooks";
import type { Seated } from "../api/types";
import { isShared, seatsHere } from "../game/device/sharing";
import { seatLink } from "../game/sitDown";
import { countGames, forget, mySeats, remember } from "../memory";
import { NOBODY, type Palette } from "../model/wire";
import { capital, count } from "../model/words";
import { link } from "../router";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Mark } from "../ui/Mark";
import { useStored } from "../ui/stored";
import { useTitle } from "../ui/useTitle";
import { detailsOf, isSolo, type Line, lastHeard, ordered, refresh, statusOf, titleOf } from "./summaries";

const REFRESH_MS = 15_000;

/** Keeps the summaries fresh, and returns why it cannot. */
function useRefresh(seats: number): Error | undefined {
  const [error, setError] = useState<Error>();
  useEffect(() => {
    const attempt = () => refresh().then(() => setError(undefined), setError);
    const timer = setInterval(attempt, REFRESH_MS);
    const shown = new AbortController();
    for (const change of ["online", "offline", "focus"]) addEventListener(change, attempt, { signal: shown.signal });
    void attempt();
    return () => {
      clearInterval(timer);
      shown.abort();
    };
  }, [seats]);
  return error;
}

/** Forgets all that a line stands for: in a shared game, everybody's seat. */
function unlist(seated: Seated) {
  for (const seat of isShared(seated.id) ? seatsHere(seated.id) : [seated]) forget(seat);
}

function Removal({ line: { seated, game }, onClose }: { line: Line; onClose: () => void }) {
  const remove = () => {
    unlist(seated);
    onClose();
  };
  return (
    <Dialog title="Remove an unfinished game?" onClose={onClose}>
      <p>
        <b>{titleOf(game)}</b> will leave this list, and only your seat's own link can bring it back.
      </p>
      {!isSolo(game) && <p class="warning">The others will wait for you. To leave properly, open the game and resign first.</p>}
      <footer>
        <Button onClick={onClose}>Keep it</Button>
        <Button kind="danger" onClick={remove}>
          Yes, remove it
        </Button>
      </footer>
    </Dialog>
  );
}

/** The games in which this browser has a seat, those that wait for it first. */
export function MyGames({ palette }: { palette: Palette }) {
  const seats = useStored(mySeats);
  const { now, lines: heard } = useStored(lastHeard);
  const error = useRefresh(seats.length);
  const [removing, setRemoving] = useState<Line>();
  const lines = ordered(heard, seats);
  const due = lines.filter((line) => line.game.your_turn).length;
  useTitle(due > 0 ? `● Your turn (${due})` : "");
  if (seats.length === 0) {
    return (
      <a class="aside-link" href={link("mine")}>
        Played here before? Bring your games to this device
      </a>
    );
  }
  return (
    <section class="stack">
      <header class="row spread">
        <h2>My games</h2>
        <a class="aside-link" href={link("mine")}>
          Other devices and notices
        </a>
      </header>
      {error && (
        <p class="warning" role="status">
          {capital(error.message)} This device has not forgotten its {count(countGames(seats), "game")}
          {lines.length > 0 && `; the list is as it was on ${new Date(now).toLocaleString()}`}.
        </p>
      )}
      <ul class="panel games" hidden={lines.length === 0}>
        {lines.map((line) => {
          const { game } = line;
          const lost = game.status === "missing";
          // A seat's number can change in a lobby.
          const seated = lost ? line.seated : { ...line.seated, seat: game.seat };
          const harmless = lost || game.status === "over" || game.seat === NOBODY;
          return (
            <li key={`${seated.id}:${seated.secret}`}>
              <a href={seatLink(seated)} onClick={() => lost || remember(seated)}>
                <Mark palette={palette} seat={game.seat === NOBODY ? NOBODY : game.colour} />
                <span class="name">
                  <b>{titleOf(game)}</b>
                  <small>{detailsOf(game, now)}</small>
                </span>
                <span class={game.your_turn ? "pill due" : "pill"}>{statusOf(game, now)}</span>
              </a>
              <IconButton
                icon="close"
                label="Remove from this list"
                onClick={() => (harmless ? unlist(seated) : setRemoving(line))}
              />
            </li>
          );
        })}
      </ul>
      {removing && <Removal line={removing} onClose={() => setRemoving(undefined)} />}
    </section>
  );
}
