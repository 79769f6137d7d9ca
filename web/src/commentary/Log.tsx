import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { isSimultaneous, type Table } from "../model/table";
import type { GameEvent } from "../model/wire";
import { count } from "../model/words";
import { Dice } from "../ui/Dice";
import { Mark } from "../ui/Mark";
import { Scroller } from "../ui/Scroller";

const UNLOGGED: GameEvent["type"][] = ["seal", "unseal", "attack"];

export const isLogged = (event: GameEvent): boolean => !UNLOGGED.includes(event.type) && event.text !== "";

// A number for each event, by which its line is kept as the log grows at either end.
const numbers = new WeakMap<GameEvent, number>();
let numbered = 0;

function keyOf(event: GameEvent) {
  if (!numbers.has(event)) numbers.set(event, numbered++);
  return numbers.get(event);
}

function Line({ table, event }: { table: Table; event: GameEvent }) {
  const { type, rolls = [], forces } = event;
  const seat = type === "battle" && !isSimultaneous(table.rules) ? forces?.[0]?.seat : event.seat;
  // The dice of a long battle are drawn only when asked for.
  const [open, setOpen] = useState(false);
  return (
    <li class={`entry ${type}`}>
      {seat === undefined ? <span /> : <Mark palette={table.palette} seat={seat} />}
      <div>
        {event.text}
        {rolls.length > 0 && (
          <details onToggle={(e) => setOpen(e.currentTarget.open)}>
            <summary>{count(rolls.length, "roll")}</summary>
            {open && rolls.map((roll, i) => <Dice key={i} roll={roll} />)}
          </details>
        )}
      </div>
    </li>
  );
}

/** What has happened, oldest first. Its children stand above the first line. */
export function Log({ table, events, children }: { table: Table; events: GameEvent[]; children?: ComponentChildren }) {
  const lines = useMemo(() => events.map((event) => <Line key={keyOf(event)} table={table} event={event} />), [table, events]);
  return (
    <Scroller label="Log">
      {children}
      <ol class="log">{lines}</ol>
    </Scroller>
  );
}
