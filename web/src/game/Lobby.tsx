import { useState } from "preact/hooks";
import { MapPicture } from "../board/MapPicture";
import { Proof } from "../commentary/Proof";
import { forget } from "../memory";
import { STAND_IN } from "../model/players";
import { hasDice, seatName } from "../model/table";
import { capital, count } from "../model/words";
import { fullLink, link } from "../router";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { NameField } from "../ui/NameField";
import { useTask } from "../ui/useTask";
import { isShared, seatsHere } from "./device/sharing";
import { CancelButton, TakeOverButton } from "./host/HostPanel";
import type { Sitting } from "./host/sitting";
import { RulesDialog } from "./lobby/RulesDialog";
import { Seats } from "./lobby/Seats";
import { Chat } from "./panels/Chat";
import { SeatLinkField, SharedLink } from "./panels/Links";
import { Notifications } from "./panels/Notifications";
import { Terms } from "./panels/Terms";
import { joinRematch } from "./Rematch";
import { sitDown, takeSeat } from "./sitDown";

/** Takes the seat that is free or kept for the viewer, or says why there is none. */
function Joining({ session, catalogue, state, table, invite }: Sitting & { invite?: string }) {
  const [busy, run] = useTask();
  const kept = state.seats.some((seat) => seat.reserved);
  const earlier = session.secret ?? (state.previous && kept ? seatsHere(state.previous)[0]?.secret : undefined);
  const free = state.seats.some(({ person, joined, reserved }) => person && !joined && !reserved);
  const host = seatName(table, state.host);
  if (!invite && !session.secret) {
    return free ? <p class="warning">You are only watching. To take a seat, ask {host} for the invitation link.</p> : null;
  }
  if (!free && !earlier) {
    return (
      <p class="warning">
        {kept
          ? `The empty seats are kept for the players of the last game. If you are one, open that game by your seat's link and join the rematch there. Or ask ${host} to free a seat.`
          : `Every seat is taken. Ask ${host} to free or add one, and you can take it here.`}
      </p>
    );
  }
  const join = (e: Event) => {
    e.preventDefault();
    run(async () =>
      location.replace(
        invite && !(earlier && isShared(state.previous ?? ""))
          ? sitDown(await takeSeat(state.id, invite, earlier))
          : await joinRematch(state.previous ?? "", earlier, state.seats.length),
      ),
    );
  };
  return (
    <form class="row bottom" onSubmit={join}>
      {!earlier && <NameField limit={catalogue.limits.name} />}
      <button type="submit" class="button primary" disabled={busy}>
        {earlier ? "Join the rematch" : "Take a seat"}
      </button>
    </form>
  );
}

function LeaveButton({ session, state, table }: Sitting) {
  const [asking, setAsking] = useState(false);
  const leave = async () => {
    await session.api.manage({ type: "leave" });
    forget({ id: state.id, seat: table.me, secret: session.secret ?? "" });
    location.replace(link());
  };
  return (
    <>
      <Button onClick={() => setAsking(true)}>Leave</Button>
      {asking && (
        <FormDialog
          title="Leave this game?"
          action="Yes, leave"
          dismissal="Stay"
          danger
          submit={leave}
          onClose={() => setAsking(false)}
        >
          <p>Your seat is freed for somebody else.{state.you?.host && " The next player becomes the host."}</p>
        </FormDialog>
      )}
    </>
  );
}

/** A game that waits for its people. */
export function Lobby({ invite, ...sitting }: Sitting & { invite?: string }) {
  const { session, catalogue, table, state } = sitting;
  const [busy, run] = useTask();
  const [editing, setEditing] = useState(false);
  const { you, lobby } = state;
  const seated = state.seats[table.me]?.joined;
  const missing = state.seats.filter((seat) => seat.person && !seat.joined).length;
  const mayStart = seated && (you?.host || state.previous !== undefined);
  const name = state.title || "The game";
  const starter = mayStart ? "you say" : state.previous ? "any of its players says" : `${seatName(table, state.host)} says`;
  const heading = missing > 0 ? `Waiting for ${count(missing, "more player")}` : "Every seat is taken";
  return (
    <main class="page split">
      <div class="panel stack roomy">
        <header>
          <h1>{!seated && invite && missing > 0 ? "You are invited" : heading}</h1>
          <p class="muted">
            {lobby ? `${name} starts when ${starter} so.` : `${name} starts by itself when every seat is taken.`}
          </p>
          <h2 class="unseen">The lobby</h2>
        </header>
        {!seated && <Joining {...sitting} invite={invite} />}
        {invite && !you && (
          <a class="aside-link" href={link("mine")}>
            Joined already? Bring your games to this device
          </a>
        )}
        {you?.invite && missing > 0 && (
          <section class="stack">
            <h3>Send your friends this link</h3>
            <SharedLink
              label="Invitation link"
              catalogue={catalogue}
              value={fullLink(catalogue.address, "join", state.id, you.invite)}
            >
              Or let them point a phone's camera at the code.
            </SharedLink>
          </section>
        )}
        <Seats {...sitting} />
        {mayStart && (
          <div class={missing > 0 ? "row" : "launch"}>
            <Button
              kind={missing > 0 ? undefined : "primary"}
              icon={missing > 0 ? "bot" : "play"}
              disabled={busy}
              onClick={() => run(() => session.api.start(STAND_IN))}
            >
              {missing > 0 ? `Start now, with ${count(missing, `${capital(STAND_IN)} bot`)}` : "Start the game"}
            </Button>
          </div>
        )}
        {seated && (
          <div class="row">
            <Notifications />
            {lobby && <LeaveButton {...sitting} />}
            {you?.host ? <CancelButton {...sitting} /> : !state.seats[state.host]?.online && <TakeOverButton {...sitting} />}
          </div>
        )}
        <SeatLinkField session={session} catalogue={catalogue} />
      </div>
      <div class="stack roomy">
        {seated && (
          <div class="panel lobby-chat">
            <Chat session={session} table={table} state={state} limit={catalogue.limits.chat} />
          </div>
        )}
        <div class="panel flush">
          <MapPicture drawn={table} palette={table.palette} />
          <div class="stack roomy">
            <Terms table={table} state={state} />
            {lobby && you?.host && (
              <div class="row">
                <Button icon="edit" onClick={() => setEditing(true)}>
                  Change the rules
                </Button>
              </div>
            )}
            {editing && <RulesDialog {...sitting} onClose={() => setEditing(false)} />}
            <details>
              <summary>How to check the {hasDice(table.rules) ? "dice" : "deal"}</summary>
              <Proof rules={table.rules} commitment={state.commitment} file={session.api.recordName} />
            </details>
          </div>
        </div>
      </div>
    </main>
  );
}

/** A game that was cancelled before it began. */
export function Abandoned() {
  return (
    <main class="centred">
      <div class="panel notice">
        <h1>This game was cancelled</h1>
        <p>Its host called it off before it began.</p>
        <a class="button primary" href={link("new", "friends")}>
          Start a new game
        </a>
      </div>
    </main>
  );
}
