import { useEffect } from "preact/hooks";
import type { State } from "../../api/types";
import { chatRead } from "../../memory";
import { seatName, type Table } from "../../model/table";
import { NOBODY, type Seat } from "../../model/wire";
import { IconButton } from "../../ui/Button";
import { classes } from "../../ui/classes";
import { Select } from "../../ui/Field";
import { Icon } from "../../ui/Icon";
import { Mark } from "../../ui/Mark";
import { Scroller } from "../../ui/Scroller";
import { useStored } from "../../ui/stored";
import type { Session } from "../Session";
import { chatDraft, chatDrafts, chatKey, TEAM } from "./chatDraft";

/** Counts the messages from others that have come since the chat was last open. */
export function useUnread({ id, secret, messages }: Session, me: Seat, open: boolean): number {
  // Lines that a reload cut off go out even if the chat stays shut.
  useEffect(() => void chatDraft(id, secret ?? "").flush(), [id, secret]);
  const read = chatRead.get()[chatKey(id, secret ?? "")] ?? chatRead.get()[`${id}:${me}`] ?? 0; // the first release counted by seat
  return open ? 0 : messages.slice(read).filter((message) => message.from !== me).length;
}

export function Chat({ session, table, state, limit }: { session: Session; table: Table; state: State; limit: number }) {
  useStored(chatDrafts);
  const draft = chatDraft(session.id, session.secret ?? "");
  const { text, to, unsent } = draft.get();
  useEffect(() => void draft.flush(), [session]);
  const [key, read] = [chatKey(session.id, session.secret ?? ""), session.messages.length];
  useEffect(() => {
    if (read > 0) chatRead.set({ ...chatRead.get(), [key]: read });
  }, [key, read]);
  useEffect(() => draft.followTeam(session.messages, table.me), [key, read]);
  // The addressee stays on the list whatever becomes of their seat, so that nothing private turns public unseen.
  const others = state.seats.flatMap(({ name, person, joined }, seat): [Seat, string][] =>
    seat === to || (person && joined && seat !== table.me && !(state.lobby && state.status === "waiting"))
      ? [[seat, `Only to ${name}`]]
      : [],
  );
  if (table.teams) others.unshift([TEAM, "To my team"]);
  const submit = (e: Event) => {
    e.preventDefault();
    draft.submit();
  };
  return (
    <div class="chat">
      <Scroller label="Chat">
        {session.messages.length + unsent.length === 0 && <p class="muted empty">Nothing has been said yet.</p>}
        <ol class="log" aria-live="polite">
          {session.messages.map((message) => (
            <li
              key={message.n}
              class={classes("entry said", (message.to !== undefined || message.team) && "private")}
              title={new Date(message.at).toLocaleString()}
            >
              <Mark palette={table.palette} seat={message.name ? table.names.indexOf(message.name) : message.from} />
              <div>
                <b>{message.name ?? seatName(table, message.from)}</b>
                {message.to !== undefined && (
                  <small> privately to {message.to === table.me ? "you" : seatName(table, message.to)}</small>
                )}
                {message.team && <small> to the team</small>}
                <p>{message.text}</p>
              </div>
            </li>
          ))}
        </ol>
        <ol class="log">
          {unsent.map((line) => (
            <li key={line.request} class={classes("entry unsent", line.to !== NOBODY && "private")}>
              <Mark palette={table.palette} seat={table.me} />
              <div>
                <small>{line.refusal ? `Not sent: ${line.refusal}` : "Sending…"}</small>
                <p>{line.text}</p>
              </div>
              {line.refusal && <IconButton icon="close" label="Discard this line" onClick={() => draft.discard(line)} />}
            </li>
          ))}
        </ol>
      </Scroller>
      {state.you && (
        <form onSubmit={submit}>
          {others.length > 0 && (
            <Select
              label="To whom"
              value={to}
              options={[[NOBODY, "To everyone"], ...others]}
              onChange={(to) => draft.change({ to })}
            />
          )}
          <input
            aria-label="Message"
            placeholder={to === NOBODY ? "Say something" : `Privately to ${to === TEAM ? "your team" : seatName(table, to)}`}
            maxLength={limit}
            value={text}
            onInput={(e) => draft.change({ text: e.currentTarget.value })}
          />
          <button type="submit" class="icon-button" aria-label="Send">
            <Icon name="send" />
          </button>
        </form>
      )}
    </div>
  );
}
