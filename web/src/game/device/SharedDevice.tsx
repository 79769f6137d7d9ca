import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Catalogue, Seated } from "../../api/types";
import { lastSeen, mySeats } from "../../memory";
import { hasFog, seatName } from "../../model/table";
import type { Seat } from "../../model/wire";
import { list } from "../../model/words";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Mark } from "../../ui/Mark";
import { useStored } from "../../ui/stored";
import { GamePage } from "../GamePage";
import { Line } from "../host/Line";
import type { Sitting } from "../host/sitting";
import { Rematch } from "../Rematch";
import { askedAmong, dueAmong, goOf, nothingToHide } from "./passing";
import { seatsHere } from "./sharing";

type Passing = Sitting & { here: Seat[] };

/** What everybody may see between two people's goes: the game as a spectator has it, and whose go is next. */
function Cover({ session, state, table, here, onOpen }: Passing & { onOpen: (seat: Seat) => void }) {
  const due = state.paused ? [] : dueAmong(state, here);
  const [next] = due;
  const [dismissed, setDismissed] = useState<string>();
  const go = `${state.position?.round}:${due}`;
  const open = nothingToHide(state);
  useLayoutEffect(() => (open && next !== undefined ? onOpen(next) : undefined), [open, next]);
  if (state.status === "over") {
    return (
      <Line text="Play again on this device?">
        <Rematch session={session} offered={state.rematch !== undefined} />
      </Line>
    );
  }
  const names = due.map((seat) => seatName(table, seat));
  const button = (seat: Seat) => (
    <Button key={seat} kind={due.includes(seat) ? "primary" : undefined} onClick={() => onOpen(seat)}>
      I am {seatName(table, seat)}
    </Button>
  );
  const asked = askedAmong(state, here).map((seat) => seatName(table, seat));
  const question = asked.length > 0 ? ` A question waits for ${list(asked)}.` : "";
  return (
    <Line text={(due.length > 0 ? `Next on this device: ${list(names)}.` : "Cards and orders are covered.") + question}>
      {here.toSorted().map(button)}
      {next !== undefined && !open && session.playback.state && session.playback.caughtUp && dismissed !== go && (
        <Dialog title={`Pass the device to ${names.join(" or ")}`} onClose={() => setDismissed(go)}>
          <div class="cover">
            {due.map((seat) => (
              <Mark key={seat} palette={table.palette} seat={seat} />
            ))}
          </div>
          <p>Cards and orders are covered. Everybody else, look away before they are shown.</p>
          <div class="stack">
            {due.map(button)}
            <Button onClick={() => setDismissed(go)}>Look at the map</Button>
          </div>
        </Dialog>
      )}
    </Line>
  );
}

/** Covers a seat as soon as its go is over, before the page is painted with the next. */
function Uncovered({ state, table, here, onCover }: Passing & { onCover: () => void }) {
  const go = goOf(state, table.me, here);
  const [opened] = useState(go);
  useLayoutEffect(() => (go !== opened && go !== "a bot's" ? onCover() : undefined), [go]);
  if (state.status === "waiting") return null;
  return (
    <Line text={`${seatName(table, table.me)} has the device.`}>
      <Button icon="lock" onClick={onCover}>
        Cover
      </Button>
    </Line>
  );
}

/** Uncovers the host's seat, or the first, in a lobby: nothing is secret there. */
function InLobby({ onOpen }: { onOpen: () => void }) {
  useLayoutEffect(onOpen, []);
  return null;
}

/** A game in which several people take turns at this device. It opens covered, and follows only the seat of whoever has it. */
export function SharedDevice({ catalogue, id }: { catalogue: Catalogue; id: string }) {
  useStored(mySeats);
  const [holder, setHolder] = useState<Seated>();
  /** By secret, the last version that each person was shown. Under fog they have not seen what the others have. */
  const seen = useRef(new Map<string, number>()).current;
  const seats = seatsHere(id).sort((a, b) => a.secret.localeCompare(b.secret));
  const here = seats.map(({ seat }) => seat);

  const bar = (sitting: Sitting) => {
    const { state } = sitting;
    const open = (seat: Seat) => {
      const next = seats.find((known) => known.seat === seat) ?? seats[0];
      const version = hasFog(state.rules) ? seen.get(next?.secret ?? "") : state.version;
      if (version) lastSeen.set({ ...lastSeen.get(), [id]: version });
      setHolder(next);
    };
    const cover = () => {
      if (holder) seen.set(holder.secret, lastSeen.get()[id] ?? state.version);
      setHolder(undefined);
    };
    if (holder) return <Uncovered {...sitting} here={here} onCover={cover} />;
    if (state.status === "waiting") return <InLobby onOpen={() => open(state.host)} />;
    return <Cover {...sitting} here={here} onOpen={open} />;
  };
  return (
    <GamePage
      key={holder?.secret}
      catalogue={catalogue}
      id={id}
      seated={holder}
      bar={bar}
      onForget={() => setHolder(undefined)}
    />
  );
}
