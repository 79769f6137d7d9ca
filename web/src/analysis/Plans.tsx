import { useState } from "preact/hooks";
import { hasFog, seatName, type Table } from "../model/table";
import type { Seat } from "../model/wire";
import { capital, percent } from "../model/words";
import { Button } from "../ui/Button";
import { Field, Select } from "../ui/Field";
import { editing } from "./history";
import { PlanSteps } from "./PlanSteps";
import { PlayOn } from "./PlayOn";
import type { Looking } from "./useLook";

interface Props {
  table: Table;
  looking: Looking;
  isEditing: boolean;
  /** The plan that is on the map. */
  shown?: number;
  onShow: (plan: number) => void;
  /** Chooses who of those that must give orders is advised. */
  onSeat: (seat: Seat) => void;
}

/** The coach's best plans for the mover, and the way to a game against bots. */
export function Plans({ table, looking, isEditing, shown, onShow, onSeat }: Props) {
  const { look, advice, retry } = looking;
  const [playing, setPlaying] = useState(false);
  const error = looking.error ?? looking.adviceError;
  if (isEditing) {
    return (
      <div class="settings">
        <p>Copy a board from a real table, and see who is winning and what to do.</p>
        <ol class="lessons muted">
          <li>Give each territory's owner and armies. The map goes on to the next by itself.</li>
          <li>Set names and cards under Players, and the map under Rules.</li>
          <li>Say whose turn it is.</li>
        </ol>
        {look?.you && (
          <Button icon="bulb" onClick={() => editing.set(false)}>
            Advise on this board
          </Button>
        )}
      </div>
    );
  }
  const drafting = look?.position.seats.flatMap(({ out, sealed }, seat) => (out || sealed ? [] : [seat])) ?? [];
  return (
    <div class="settings plans" aria-busy={!advice && !error}>
      {/* First, so that nothing that is still to come from the server can move it. */}
      <Button icon="bot" disabled={!look?.you} onClick={() => setPlaying(true)}>
        Play on against bots
      </Button>
      {look?.position.phase === "orders" && (
        <Field label="Orders for">
          <Select value={table.me} options={drafting.map((seat) => [seat, seatName(table, seat)])} onChange={onSeat} />
        </Field>
      )}
      {[...(error ? [capital(error.message)] : []), ...(look?.warnings ?? [])].map((warning) => (
        <p key={warning} class="warning">
          {warning}
        </p>
      ))}
      {looking.adviceError && <Button onClick={retry}>Try again</Button>}
      {advice && !look?.result && hasFog(table.rules) && (
        <small>Under fog, the plans and chances go by what {seatName(table, table.me)} can see, and guess the rest.</small>
      )}
      {advice && look?.position.phase === "orders" && (
        <small>The plans are tried against guessed orders, so compare them only with each other.</small>
      )}
      {advice && advice.analysis.plans.length > 0 && (
        <ol class="stack" aria-label={`The best plans for ${seatName(table, table.me)}`}>
          {advice.analysis.plans.map((plan, i) => (
            <li key={i}>
              <button type="button" class="moment" aria-pressed={i === shown} onClick={() => onShow(i)}>
                <b>{i === 0 ? "The best plan" : "Another plan"}</b>
                <b>{percent(plan.chance, 1)} to win</b>
                <span>{plan.reason}</span>
              </button>
              {i === shown && <PlanSteps plan={plan} />}
            </li>
          ))}
        </ol>
      )}
      {advice && <small>{advice.caveat}</small>}
      {playing && look?.you && (
        <PlayOn palette={table.palette} look={look} seat={look.you.seat} onClose={() => setPlaying(false)} />
      )}
    </div>
  );
}
