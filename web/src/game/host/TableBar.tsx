import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { seatName } from "../../model/table";
import type { Seat } from "../../model/wire";
import { fullLink } from "../../router";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { SharedLink } from "../panels/Links";
import { Away } from "./Away";
import { Latecomer } from "./Latecomer";
import { Line } from "./Line";
import { Proposals } from "./Proposals";
import { type Sitting, useManage } from "./sitting";

function Paused({ session, state, table }: Sitting) {
  const [busy, manage] = useManage(session);
  const resumes = state.you?.host ? "you let" : `${seatName(table, state.host)}, the host, lets`;
  return (
    <Line text={`The game is paused until ${resumes} it go on.`}>
      {state.you?.host && (
        <Button kind="primary" icon="play" disabled={busy} onClick={() => manage({ type: "resume" })}>
          Let it go on
        </Button>
      )}
    </Line>
  );
}

function NewLink({ catalogue, state, table, seat, invite }: Sitting & { seat: Seat; invite: string }) {
  const [shown, setShown] = useState(false);
  const name = seatName(table, seat);
  return (
    <Line text={`The new link for the seat of ${name} is ready to send.`}>
      <Button kind="primary" onClick={() => setShown(true)}>
        Show the link
      </Button>
      {shown && (
        <Dialog title={`The new link for ${name}`} onClose={() => setShown(false)}>
          <SharedLink
            label="The seat's new link"
            catalogue={catalogue}
            value={fullLink(catalogue.address, "claim", state.id, String(seat), invite)}
          >
            Send it to one person. It works once, and everyone is told when it is used.
          </SharedLink>
        </Dialog>
      )}
    </Line>
  );
}

/** The bar above a game, for whatever holds it up or awaits the viewer's answer. It is usually empty. */
export function TableBar({ invited, children, ...sitting }: Sitting & { invited: boolean; children?: ComponentChildren }) {
  const { state } = sitting;
  const playing = state.status === "playing";
  return (
    <section class="table-bar" aria-label="Notices">
      {children}
      {state.paused && <Paused {...sitting} />}
      {playing && <Away {...sitting} />}
      <Proposals {...sitting} />
      {state.you?.links?.map((link) => (
        <NewLink key={link.seat} {...sitting} {...link} />
      ))}
      {playing && invited && !state.you && <Latecomer {...sitting} />}
    </section>
  );
}
