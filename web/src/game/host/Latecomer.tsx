import { useState } from "preact/hooks";
import { seatName } from "../../model/table";
import { link } from "../../router";
import { Button } from "../../ui/Button";
import { useTask } from "../../ui/useTask";
import { seatsHere } from "../device/sharing";
import { joinRematch } from "../Rematch";
import { Line } from "./Line";
import type { Sitting } from "./sitting";

/** Tells somebody who opens the invitation after the start how they can still play. */
export function Latecomer({ state, table }: Sitting) {
  const [shown, setShown] = useState(true);
  const [busy, run] = useTask();
  if (!shown) return null;
  const watch = <Button onClick={() => setShown(false)}>Watch</Button>;
  const earlier = state.previous && seatsHere(state.previous)[0];
  if (earlier) {
    const join = async () => location.replace(await joinRematch(earlier.id, earlier.secret, state.seats.length));
    return (
      <Line text="The rematch has begun without you.">
        <Button kind="primary" disabled={busy} onClick={() => run(join)}>
          Join the rematch
        </Button>
        {watch}
      </Line>
    );
  }
  const host = seatName(table, state.host);
  const bots = state.seats.some(({ person }, seat) => !person && !state.position?.seats[seat]?.out);
  const newcomer = bots ? ` If not, ask ${host}, the host, to give you a bot's seat.` : "";
  return (
    <Line text={`The game has begun. If you have a seat, bring your games here, or ask ${host} for a new link.${newcomer}`}>
      <a class="button" href={link("mine")}>
        Bring my games
      </a>
      {watch}
    </Line>
  );
}
