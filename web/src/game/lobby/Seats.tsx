import { useState } from "preact/hooks";
import { gameApi } from "../../api/client";
import type { SeatState } from "../../api/types";
import { botName } from "../../model/players";
import type { Seat } from "../../model/wire";
import { Button, IconButton } from "../../ui/Button";
import { Check } from "../../ui/Field";
import { Mark } from "../../ui/Mark";
import { useScoped } from "../../ui/useScoped";
import { useTask } from "../../ui/useTask";
import { isShared, seatsHere } from "../device/sharing";
import { Online } from "../host/SeatStatus";
import { type Sitting, useManage } from "../host/sitting";
import { MisfitDialog } from "./MisfitDialog";
import { OccupantDialog } from "./OccupantDialog";
import { OwnSeatDialog } from "./OwnSeatDialog";
import { type Misfit, resizeIfSuited } from "./resize";

function presence({ player, person, joined, reserved, online }: SeatState, tracked: boolean): string {
  if (!person) return botName(player);
  if (!joined) return reserved ? "Not here yet" : "Free";
  return !tracked ? "Ready" : online ? "Online" : "Away";
}

/** Who sits where, with the controls by which the viewer may change that. */
export function Seats(sitting: Sitting) {
  const { session, catalogue, state, table } = sitting;
  const [busy, manage] = useManage(session);
  const [resizing, run] = useTask();
  // A dialog belongs to whoever was in the seat when it was opened, and closes if they move.
  const [editing, setEditing] = useState<{ seat: Seat; name: string; own: boolean }>();
  const close = () => setEditing(undefined);
  // Likewise a question about the number of seats lapses if they change.
  const seating = JSON.stringify(state.seats.map(({ name }) => name));
  const [misfit, setMisfit] = useScoped<Misfit | undefined>(seating, undefined);
  const resize = async (removed?: Seat) => setMisfit(await resizeIfSuited(sitting, removed));
  const seated = state.lobby && state.seats[table.me]?.joined;
  const host = seated && state.you?.host;
  const teams = Number(state.rules.teams) || 0;
  const companions = isShared(state.id) ? seatsHere(state.id).filter(({ secret }) => secret !== session.secret) : [];
  const secretOf = (seat: Seat) => companions.find((known) => known.seat === seat)?.secret;

  const row = (occupant: SeatState, seat: Seat) => {
    const { name, person, joined, reserved } = occupant;
    const own = seat === table.me || secretOf(seat) !== undefined;
    const notes = [
      teams > 0 && `Team ${(seat % teams) + 1}`,
      seat === state.host && "Host",
      secretOf(seat) ? "On this device" : presence(occupant, state.lobby === true),
    ];
    return (
      <li key={seat} class={person && !joined ? "free" : undefined}>
        <Mark palette={table.palette} seat={seat} />
        <span class="name">
          <b>{name}</b> {seat === table.me ? <span class="you">you</span> : <Online seat={occupant} />}
          <small>{notes.filter(Boolean).join(" · ")}</small>
        </span>
        {seated && own && (
          <IconButton icon="edit" label={`Name and colour of ${name}`} onClick={() => setEditing({ seat, name, own })} />
        )}
        {seated && !host && !(person && (joined || reserved)) && (
          <Button disabled={busy} onClick={() => manage({ type: "move", seat: table.me, to: seat })}>
            Sit here
          </Button>
        )}
        {host && (
          <>
            {seat !== table.me && (
              <IconButton
                icon="people"
                label={`Change who has seat ${seat + 1}`}
                onClick={() => setEditing({ seat, name, own: false })}
              />
            )}
            <IconButton
              icon="up"
              label={`Move ${name} up`}
              disabled={seat === 0}
              onClick={() => manage({ type: "move", seat, to: seat - 1 })}
            />
            <IconButton
              icon="down"
              label={`Move ${name} down`}
              disabled={seat === state.seats.length - 1}
              onClick={() => manage({ type: "move", seat, to: seat + 1 })}
            />
          </>
        )}
      </li>
    );
  };
  const open = editing && state.seats[editing.seat]?.name === editing.name ? editing : undefined;
  if (editing && !open) close();
  return (
    <section class="stack">
      <h3>{state.shuffle ? "Players, in an order drawn at the start" : "Players, in the order of play"}</h3>
      <ol class="rows lobby-seats">{state.seats.map(row)}</ol>
      {host && (
        <div class="row spread">
          <Button
            icon="plus"
            disabled={resizing || state.seats.length >= catalogue.palette.seats.length}
            onClick={() => run(resize)}
          >
            Add a seat
          </Button>
          <Check checked={state.shuffle === true} onChange={(shuffle) => manage({ type: "rules", shuffle })}>
            Random order of play
          </Check>
        </div>
      )}
      {open?.own && (
        <OwnSeatDialog
          {...sitting}
          seat={open.seat}
          api={gameApi(state.id, secretOf(open.seat) ?? session.secret)}
          onClose={close}
        />
      )}
      {open && !open.own && <OccupantDialog {...sitting} seat={open.seat} onRemove={() => resize(open.seat)} onClose={close} />}
      {misfit && <MisfitDialog {...sitting} misfit={misfit} onClose={() => setMisfit(undefined)} />}
    </section>
  );
}
