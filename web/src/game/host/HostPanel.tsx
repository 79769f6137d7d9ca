import { useState } from "preact/hooks";
import type { Timing } from "../../api/manage";
import { TimingEditor } from "../../home/TimingEditor";
import { seatName } from "../../model/table";
import type { Seat } from "../../model/wire";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/FormDialog";
import { SeatDialog } from "./SeatDialog";
import { canMend } from "./SeatStatus";
import { peopleIn, type Sitting, useManage } from "./sitting";

type Closable = Sitting & { onClose: () => void };

function ClockDialog({ session, state, onClose }: Closable) {
  const [timing, setTiming] = useState<Timing>({ turn_seconds: state.turn_seconds, bank_seconds: state.bank_seconds });
  const submit = () => session.api.manage({ type: "clock", ...timing });
  return (
    <FormDialog title="Change the clock" action="Set the clock" submit={submit} onClose={onClose}>
      <TimingEditor timing={timing} onChange={setTiming} />
      <p>The turn under way gets the whole of the new time. Everyone is told.</p>
    </FormDialog>
  );
}

export function CancelButton({ session }: Sitting) {
  const [asking, setAsking] = useState(false);
  const [close, submit] = [() => setAsking(false), () => session.api.manage({ type: "cancel" })];
  return (
    <>
      <Button onClick={() => setAsking(true)}>Cancel the game</Button>
      {asking && (
        <FormDialog title="Cancel the game?" action="Yes, cancel it" dismissal="Keep it" danger submit={submit} onClose={close}>
          <p>It ends for everybody, with no winner. This cannot be undone.</p>
        </FormDialog>
      )}
    </>
  );
}

/** Lets a guest ask for the duties of a host who has gone. */
export function TakeOverButton({ session, state, table }: Sitting) {
  const [asking, setAsking] = useState(false);
  const [close, submit] = [() => setAsking(false), () => session.api.manage({ type: "take_over" })];
  const host = seatName(table, state.host);
  const asked = state.proposals.some(({ type, by }) => type === "take_over" && by === table.me);
  return (
    <>
      <Button disabled={asked} onClick={() => setAsking(true)}>
        Take over as host
      </Button>
      {asking && (
        <FormDialog title={`Has ${host} gone?`} action="Ask to be the host" submit={submit} onClose={close}>
          <p>
            You become the host as soon as another player agrees, or if {host} does not answer within five minutes or the time for
            a turn, whichever is longer. Everyone is told.
          </p>
        </FormDialog>
      )}
    </>
  );
}

/** The host's remedies for a game under way. A game against bots with no clock needs none. */
export function HostPanel(sitting: Sitting) {
  const { session, state, table } = sitting;
  const [busy, manage] = useManage(session);
  const [open, setOpen] = useState<Seat | "clock">();
  const close = () => setOpen(undefined);
  if (!state.you || state.status !== "playing" || (peopleIn(state) === 1 && state.turn_seconds === 0)) return null;
  if (!state.you.host) {
    return (
      <section class="stack">
        <h3>The host</h3>
        <p class="muted">{seatName(table, state.host)} can pause the game, change the clock, and replace a lost link.</p>
        <div class="row">
          <TakeOverButton {...sitting} />
        </div>
      </section>
    );
  }
  return (
    <section class="stack">
      <h3>As the host</h3>
      <div class="row">
        <Button icon="pause" disabled={busy || state.paused} onClick={() => manage({ type: "pause" })}>
          Pause the game
        </Button>
        <Button icon="clock" onClick={() => setOpen("clock")}>
          Change the clock
        </Button>
        <CancelButton {...sitting} />
      </div>
      <p class="muted">Has somebody lost their link, stalled or come late? Pick the seat.</p>
      <div class="row">
        {table.names.map(
          (name, seat) =>
            canMend(sitting, seat) && (
              <Button key={seat} icon="edit" onClick={() => setOpen(seat)}>
                {name}
              </Button>
            ),
        )}
      </div>
      {open === "clock" && <ClockDialog {...sitting} onClose={close} />}
      {typeof open === "number" && <SeatDialog {...sitting} seat={open} onClose={close} />}
    </section>
  );
}
