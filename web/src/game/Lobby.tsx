import type { Catalogue, State } from "../api/types";
import { MapPicture } from "../board/MapPicture";
import { Proof } from "../commentary/Proof";
import { myName } from "../memory";
import { botName, STAND_IN } from "../model/players";
import type { Table } from "../model/table";
import { count } from "../model/words";
import { fullLink } from "../router";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/CopyField";
import { Mark } from "../ui/Mark";
import { NameField } from "../ui/NameField";
import { useTask } from "../ui/useTask";
import { ReachNote, SeatLinkField } from "./panels/Links";
import { Notifications } from "./panels/Notifications";
import { Terms } from "./panels/Terms";
import type { Session } from "./Session";
import { sitDown } from "./sitDown";

interface Props {
  session: Session;
  catalogue: Catalogue;
  table: Table;
  state: State;
  invite?: string;
}

/** A game that waits for its people. */
export function Lobby({ session, catalogue, table, state, invite }: Props) {
  const [busy, run] = useTask();
  const { you } = state;
  const free = state.seats.filter((seat) => seat.person && !seat.joined).length;
  const invited = !you && invite;
  const join = (e: Event) => {
    e.preventDefault();
    run(async () => location.replace(sitDown(await session.api.join(invite ?? "", myName.get().trim()))));
  };
  return (
    <main class="page split">
      <div class="panel stack roomy">
        <header>
          <h1>{invited ? "You are invited" : `Waiting for ${count(free, "more player")}`}</h1>
          <p class="muted">{state.title ? `${state.title} starts` : "The game starts"} by itself when every seat is taken.</p>
          <h2 class="unseen">The lobby</h2>
        </header>
        {invited && (
          <form class="row bottom" onSubmit={join}>
            <NameField limit={catalogue.limits.name} />
            <button type="submit" class="button primary" disabled={busy}>
              Take a seat
            </button>
          </form>
        )}
        {you?.invite && (
          <section class="stack">
            <h3>Send your friends this link</h3>
            <CopyField label="Invitation link" value={fullLink(catalogue.address, "join", state.id, you.invite)} />
            <ReachNote catalogue={catalogue} />
          </section>
        )}
        <ol class="rows">
          {state.seats.map(({ name, player, person, joined }, seat) => (
            <li key={seat} class={person && !joined ? "free" : undefined}>
              <Mark palette={table.palette} seat={seat} />
              <span class="name">{name}</span>
              {seat === table.me && <span class="you">you</span>}
              <small>{!person ? botName(player) : joined ? "Ready" : "Not here yet"}</small>
            </li>
          ))}
        </ol>
        {you && (
          <div class="row">
            {you.host && (
              <Button icon="bot" disabled={busy} onClick={() => run(() => session.api.start(STAND_IN))}>
                Start now, with bots in the free seats
              </Button>
            )}
            <Notifications />
          </div>
        )}
        <SeatLinkField session={session} catalogue={catalogue} />
      </div>
      <div class="panel flush">
        <MapPicture drawn={table} palette={table.palette} />
        <div class="stack roomy">
          <Terms table={table} state={state} />
          <details>
            <summary>How to check the dice</summary>
            <Proof commitment={state.commitment} />
          </details>
        </div>
      </div>
    </main>
  );
}
