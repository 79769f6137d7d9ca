import type { Proposal } from "../../api/manage";
import { seatName } from "../../model/table";
import { countdown, list } from "../../model/words";
import { Button } from "../../ui/Button";
import { useNow } from "../../ui/useNow";
import { Line } from "./Line";
import { type Sitting, useManage } from "./sitting";

function Question({ session, table, state, proposal }: Sitting & { proposal: Proposal }) {
  const [busy, manage] = useManage(session);
  const { type, number } = proposal;
  const by = seatName(table, proposal.by);
  const own = proposal.seat === table.me;
  const texts = {
    draw: `${by} offers a draw: all who are left would share first place.`,
    take_over: `${by} asks to take over as host from ${state.host === table.me ? "you" : seatName(table, state.host)}.`,
    link: own
      ? `${by} asks to replace your link. You would lose your seat to whoever uses the new one.`
      : `${by} asks for a new link for the seat of ${seatName(table, proposal.seat)}. Whoever uses it sees that seat's cards and private chat.`,
  };
  return (
    <Line text={texts[type]}>
      <Button kind="primary" disabled={busy} onClick={() => manage({ type: "agree", proposal: number })}>
        Agree
      </Button>
      <Button disabled={busy} onClick={() => manage({ type: "decline", proposal: number })}>
        Say no
      </Button>
    </Line>
  );
}

function Pending({ session, table, proposal }: Sitting & { proposal: Proposal }) {
  const [busy, manage] = useManage(session);
  const { type, number, ripe = 0 } = proposal;
  const wait = (ripe - useNow(session, 1000)) / 1000;
  const texts = {
    draw: `A draw is on offer. It needs ${list(proposal.awaited.map((seat) => seatName(table, seat)))}.`,
    link: `The new link for ${seatName(table, proposal.seat)} is made once another player agrees.`,
    take_over: wait > 0 ? "You become the host when another player agrees, or can take over in " : "The host has not answered.",
  };
  const counting = type === "take_over" && wait > 0;
  return (
    <Line
      text={
        <>
          {texts[type]}
          {counting && <span role="timer">{countdown(wait)}</span>}
        </>
      }
    >
      {type === "take_over" && !counting && (
        <Button kind="primary" disabled={busy} onClick={() => manage({ type })}>
          Take over now
        </Button>
      )}
      <Button disabled={busy} onClick={() => manage({ type: "decline", proposal: number })}>
        Withdraw
      </Button>
    </Line>
  );
}

/** The proposals that the viewer must answer, or has made or agreed to. */
export function Proposals(sitting: Sitting) {
  const { state, table } = sitting;
  const playing = state.position?.seats[table.me]?.out === false;
  return (
    <>
      {state.proposals.map((proposal) =>
        proposal.asked ? (
          <Question key={proposal.number} {...sitting} proposal={proposal} />
        ) : (
          (proposal.by === table.me || (proposal.type === "draw" && playing)) && (
            <Pending key={proposal.number} {...sitting} proposal={proposal} />
          )
        ),
      )}
    </>
  );
}
