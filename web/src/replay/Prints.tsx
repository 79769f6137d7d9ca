import { useEffect, useRef } from "preact/hooks";
import type { Note } from "../api/types";
import { at } from "../model/list";
import { placeName, type Table } from "../model/table";
import type { Action } from "../model/wire";
import { count } from "../model/words";
import { classes } from "../ui/classes";
import { Mark } from "../ui/Mark";
import { Account } from "./Account";
import type { Reel } from "./Reel";

/** How many notes are listed on each side of the present one. */
const AROUND = 40;

/** Words an action as its bot gave it, with each territory's number after its name. */
function replyOf(table: Table, action: Action): string {
  const place = (t: number) => `${placeName(table, t)} (${t})`;
  return [
    action.type.replaceAll("_", " "),
    "armies" in action && action.armies,
    "dice" in action && `with ${count(action.dice ?? 0, "die", "dice")}`,
    "from" in action && `from ${place(action.from)}`,
    "to" in action && `${"from" in action ? "to " : action.type === "place" ? "on " : ""}${place(action.to)}`,
  ]
    .filter((part) => part !== false)
    .join(" ");
}

interface Props {
  table: Table;
  notes: Note[];
  reel: Reel;
  cursor: number;
  onSeek: (cursor: number) => void;
}

/** The place in a reel of a note's move. One too slight for a frame is shown with the next that has one. */
const cursorOf = (reel: Reel, { step }: Note) => reel.frames.findIndex((frame) => frame.step >= step) + 1 || reel.frames.length;

/** Who forfeited, and when. A click takes the board there. */
export function Forfeits({ table, notes, reel, onSeek }: Omit<Props, "cursor">) {
  return notes
    .filter(({ fault }) => fault)
    .map((note) => (
      <button key={note.seat} type="button" class="warning" onClick={() => onSeek(cursorOf(reel, note))}>
        <b>
          {at(table.names, note.seat)} forfeited in round {note.round}.
        </b>{" "}
        Show that moment
      </button>
    ));
}

/** What the bots printed, each beside its move, and why any forfeited. It follows the board, and a click takes the board there. */
export function Prints({ table, notes, reel, cursor, onSeek }: Props) {
  const shown = reel.frames[cursor - 1]?.step ?? 0;
  const present = notes.findLastIndex(({ step }) => step <= shown);
  const first = Math.max(0, present - AROUND);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [present]);
  return (
    <div class="prints">
      <Forfeits {...{ table, notes, reel, onSeek }} />
      <ol ref={list}>
        {notes.slice(first, present + AROUND).map((note, i) => (
          <li key={first + i} class={classes(note.step > shown && "later")} aria-current={first + i === present || undefined}>
            <button type="button" onClick={() => onSeek(cursorOf(reel, note))}>
              <Mark palette={table.palette} seat={note.seat} />
              <small>
                Round {note.round} · {note.action ? replyOf(table, note.action) : "forfeit"}
              </small>
            </button>
            {note.printed && <pre class="output">{note.printed}</pre>}
            {note.fault && <Account lines={note.fault.split("\n")} lastWords={!note.printed} />}
          </li>
        ))}
      </ol>
    </div>
  );
}
