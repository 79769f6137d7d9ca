import { useEffect, useState } from "preact/hooks";
import { seatName } from "../model/table";
import type { Seat } from "../model/wire";
import { link } from "../router";
import { Button } from "../ui/Button";
import { Line } from "./host/Line";
import type { Sitting } from "./host/sitting";

/** Says that this browser's secret no longer opens a seat. With an invitation in hand, it goes straight on to that. */
export function Unseated({ invited, onForget }: { invited: boolean; onForget: () => void }) {
  useEffect(() => (invited ? onForget() : undefined), []);
  return (
    <main class="centred">
      <div class="panel notice" role="alert">
        <h1>This is no longer your seat</h1>
        <p>It has been freed, or given a new link. If you still mean to play, ask the host for a link.</p>
        <div class="row">
          <Button kind="primary" onClick={onForget}>
            Watch the game
          </Button>
          <a class="button" href={link()}>
            Go to the start
          </a>
        </div>
      </div>
    </main>
  );
}

/** Tells the way back to somebody who comes by their seat's address, in a browser that does not have the seat. */
export function Forgotten({ state, table, seat }: Sitting & { seat: Seat }) {
  const [shown, setShown] = useState(true);
  const occupant = state.seats[seat];
  const done = state.status === "over" || state.position?.seats[seat]?.out;
  if (!shown || !(occupant?.person && occupant.joined) || (done && !state.rematch)) return null;
  // In a lobby the address may be older than the order of the seats, so it does not say whose it was.
  const waiting = state.status === "waiting";
  const who = waiting ? "you had one" : `you are ${occupant.name}`;
  const others = state.seats.some(({ person, joined }, other) => person && joined && other !== seat);
  const helper = seat === state.host ? "another player to take over as host and" : `${seatName(table, state.host)} to`;
  const remedy = waiting ? "free your seat" : "send you a new link";
  const otherwise = others && (!waiting || state.lobby) ? `, or ask ${helper} ${remedy}` : "";
  const rest = state.rematch ? " to join the rematch" : otherwise;
  return (
    <Line text={`This browser has no seat here. If ${who}, bring your games to it${rest}.`}>
      <a class="button" href={link("mine")}>
        Bring my games
      </a>
      <Button onClick={() => setShown(false)}>Watch</Button>
    </Line>
  );
}
