import { gameApi } from "../api/client";
import type { Catalogue } from "../api/types";
import { forget } from "../memory";
import { link } from "../router";
import { NameField } from "../ui/NameField";
import { Pending } from "../ui/Pending";
import { useLoad } from "../ui/useLoad";
import { useTask } from "../ui/useTask";
import { seatsHere, shareIfSeveral } from "./device/sharing";
import { GameRoute } from "./GameRoute";
import { isJoining, seatLink, sitDown, takeSeat } from "./sitDown";

interface Props {
  catalogue: Catalogue;
  id: string;
  invite: string;
}

/** Where an invitation leads. It first completes a request for a seat that a reload cut short. */
export function Invited({ catalogue, id, invite }: Props) {
  const { value: open, error } = useLoad(invite, async () => {
    if (!isJoining(invite)) return true;
    location.replace(sitDown(await takeSeat(id, invite)));
    return false;
  });
  return open || error ? <GameRoute catalogue={catalogue} id={id} invite={invite} /> : <Pending />;
}

/** Where a seat's new link leads. The link is good once, so it is used only at the press of a button. */
export function SeatOffer({ catalogue, id, seat, invite }: Props & { seat: number }) {
  const [busy, run] = useTask();
  const accept = async () => {
    const seated = await takeSeat(id, invite);
    for (const old of seatsHere(id)) if (old.seat === seated.seat && old.secret !== seated.secret) forget(old);
    shareIfSeveral(id);
    location.replace(seatLink(seated));
  };
  const { value: state, error } = useLoad(invite, async () => (isJoining(invite) ? void (await accept()) : gameApi(id).state()));
  if (!state) return <Pending error={error} />;
  const offered = state.seats[seat];
  const submit = (e: Event) => {
    e.preventDefault();
    run(accept);
  };
  return (
    <main class="centred">
      {offered?.unclaimed && state.status === "playing" ? (
        <form class="panel notice" onSubmit={submit}>
          <h1>The seat of {offered.name} is yours to take</h1>
          <p>The game is in round {state.position?.round}. Everyone in it will be told that you have used this link.</p>
          <NameField limit={catalogue.limits.name} />
          <button type="submit" class="button primary" disabled={busy}>
            Take the seat
          </button>
        </form>
      ) : (
        <div class="panel notice">
          <h1>{state.status === "over" ? "That game is over" : "This link has been used"}</h1>
          {state.status !== "over" && <p>It was good for one person, once. If that was not you, ask the host for another.</p>}
          <a class="button primary" href={link("game", id)}>
            Go to the game
          </a>
        </div>
      )}
    </main>
  );
}
