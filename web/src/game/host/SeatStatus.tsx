import { useState } from "preact/hooks";
import type { SeatState } from "../../api/types";
import { Strategy } from "../../commentary/Strategy";
import { at } from "../../model/list";
import { HUMAN } from "../../model/players";
import type { Seat } from "../../model/wire";
import { Icon } from "../../ui/Icon";
import { SeatDialog } from "./SeatDialog";
import type { Sitting } from "./sitting";

export function Online({ seat }: { seat: SeatState }) {
  return seat.online ? <span class="online" role="img" aria-label="Online" title="Online" /> : null;
}

/** Whether the viewer, as host, can do anything with a seat. */
export const canMend = ({ state, table }: Sitting, seat: Seat): boolean =>
  state.status === "playing" && state.you?.host === true && seat !== table.me && !state.position?.seats[seat]?.out;

/** Who plays a seat, beside its name in the standings. For the host it is a button that changes that. */
export function SeatStatus({ seat, ...sitting }: Sitting & { seat: Seat }) {
  const [open, setOpen] = useState(false);
  const occupant = at(sitting.state.seats, seat);
  const label = occupant.player === HUMAN ? `Mend the seat of ${occupant.name}` : `Change the bot of ${occupant.name}`;
  return (
    <>
      {seat !== sitting.table.me && <Online seat={occupant} />}
      {canMend(sitting, seat) ? (
        <>
          <button type="button" class="seat-button" title={label} onClick={() => setOpen(true)}>
            <span class="unseen">{label}: </span>
            <Strategy player={occupant.player} />
            <Icon name="edit" />
          </button>
          {open && <SeatDialog {...sitting} seat={seat} onClose={() => setOpen(false)} />}
        </>
      ) : (
        <Strategy player={occupant.player} />
      )}
    </>
  );
}
