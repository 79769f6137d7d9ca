import { useEffect, useState } from "preact/hooks";
import type { State } from "../../api/types";
import { chatRead } from "../../memory";
import { seatName, type Table } from "../../model/table";
import { NOBODY, type Seat } from "../../model/wire";
import { classes } from "../../ui/classes";
import { Select } from "../../ui/Field";
import { Icon } from "../../ui/Icon";
import { Mark } from "../../ui/Mark";
import { Scroller } from "../../ui/Scroller";
import { useTask } from "../../ui/useTask";
import type { Session } from "../Session";

/** Counts the messages from others that have come since the chat was last open. */
export function useUnread({ id, messages }: Session, me: Seat, open: boolean): number {
  const key = `${id}:${me}`;
  useEffect(() => {
    if (open) chatRead.set({ ...chatRead.get(), [key]: messages.length });
  }, [key, open, messages.length]);
  return open ? 0 : messages.slice(chatRead.get()[key] ?? 0).filter((message) => message.from !== me).length;
}

export function Chat({ session, table, state, limit }: { session: Session; table: Table; state: State; limit: number }) {
  const [text, setText] = useState("");
  const [to, setTo] = useState(NOBODY);
  const [, run] = useTask();
  const others = state.seats.flatMap(({ name, person, joined }, seat): [Seat, string][] =>
    person && joined && seat !== table.me && !(state.lobby && state.status === "waiting") ? [[seat, `Only to ${name}`]] : [],
  );
  const submit = (e: Event) => {
    e.preventDefault();
    if (text.trim() === "") return;
    run(async () => {
      await session.api.say(text, to === NOBODY ? undefined : to);
      setText((typed) => (typed.startsWith(text) ? typed.slice(text.length) : typed));
    });
  };
  return (
    <div class="chat">
      <Scroller label="Chat">
        {session.messages.length === 0 && <p class="muted empty">Nothing has been said yet.</p>}
        <ol class="log" aria-live="polite">
          {session.messages.map((message) => (
            <li
              key={message.n}
              class={classes("entry said", message.to !== undefined && "private")}
              title={new Date(message.at).toLocaleString()}
            >
              <Mark palette={table.palette} seat={message.name ? table.names.indexOf(message.name) : message.from} />
              <div>
                <b>{message.name ?? seatName(table, message.from)}</b>
                {message.to !== undefined && (
                  <small> privately to {message.to === table.me ? "you" : seatName(table, message.to)}</small>
                )}
                <p>{message.text}</p>
              </div>
            </li>
          ))}
        </ol>
      </Scroller>
      {state.you && (
        <form onSubmit={submit}>
          <Select label="To whom" value={to} options={[[NOBODY, "To everyone"], ...others]} onChange={setTo} />
          <input
            aria-label="Message"
            placeholder="Say something"
            maxLength={limit}
            value={text}
            onInput={(e) => setText(e.currentTarget.value)}
          />
          <button type="submit" class="icon-button" aria-label="Send">
            <Icon name="send" />
          </button>
        </form>
      )}
    </div>
  );
}
