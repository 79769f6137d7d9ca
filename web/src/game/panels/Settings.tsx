import type { Catalogue, State } from "../../api/types";
import { Proof } from "../../commentary/Proof";
import { pace } from "../../memory";
import { hasDice, type Table } from "../../model/table";
import { fullLink } from "../../router";
import { Choice } from "../../ui/Choice";
import { CopyField } from "../../ui/CopyField";
import { Check } from "../../ui/Field";
import { useStored } from "../../ui/stored";
import { HostPanel } from "../host/HostPanel";
import type { Session } from "../Session";
import { ReachNote, SeatLinkField } from "./Links";
import { Notifications } from "./Notifications";
import { SeatActions } from "./SeatActions";
import { Terms } from "./Terms";

const PACES: [number, string][] = [
  [2, "Slow"],
  [1, "Normal"],
  [0.4, "Fast"],
  [0, "Instant"],
];

/** Everything about a game that is not a move in it. */
export function Settings({
  session,
  catalogue,
  table,
  state,
}: {
  session: Session;
  catalogue: Catalogue;
  table: Table;
  state: State;
}) {
  const chosenPace = useStored(pace);
  const mine = state.position?.seats[table.me];
  const playing = state.status === "playing" && mine && !mine.out;
  return (
    <div class="settings">
      <section class="stack">
        <h3>Pace of others' moves</h3>
        <Choice label="Pace of others' moves" value={chosenPace} options={PACES} onChange={pace.set} />
      </section>
      {playing && (
        <section class="stack">
          <h3>Your seat</h3>
          {hasDice(table.rules) && (
            <Check checked={!mine.defends_most} onChange={(ask) => session.send([{ type: "defend_most", always: !ask }])}>
              Let me choose my defence dice
            </Check>
          )}
          <Notifications />
          <SeatActions {...{ session, catalogue, table, state }} />
        </section>
      )}
      <HostPanel {...{ session, catalogue, table, state }} />
      <SeatLinkField session={session} catalogue={catalogue} />
      <section class="stack">
        <h3>Link for spectators</h3>
        <CopyField label="Link for spectators" value={fullLink(catalogue.address, "game", state.id)} />
        <ReachNote catalogue={catalogue} />
      </section>
      <section class="stack">
        <h3>Rules</h3>
        <Terms table={table} state={state} />
      </section>
      <Proof rules={table.rules} commitment={state.commitment} gameKey={state.key} file={session.api.recordName} />
      {state.status === "over" && (
        <a class="button" href={session.api.recordAddress} download>
          Download the record
        </a>
      )}
    </div>
  );
}
