import { countdown } from "../model/words";
import { classes } from "../ui/classes";
import { useNow } from "../ui/useNow";
import type { Session } from "./Session";

const URGENT_SECONDS = 20;

/** The time left for a turn. The last `bank` milliseconds before the deadline are the player's bank. */
export function Clock({ session, deadline, bank = 0 }: { session: Session; deadline: number; bank?: number }) {
  const running = useNow(session, 250);
  const stopped = session.latest?.clocks_stopped ? session.latest.now : undefined;
  const seconds = (deadline - (stopped ?? running)) / 1000;
  const ofTheTurn = seconds - bank / 1000;
  return (
    <span
      class={classes("clock", seconds < URGENT_SECONDS && !stopped && "urgent")}
      role="timer"
      title={stopped ? "The clocks stand still" : `Until ${new Date(deadline).toLocaleString()}`}
    >
      {countdown(ofTheTurn > 0 ? ofTheTurn : seconds)}
      {bank > 0 && <small>{ofTheTurn > 0 ? ` + ${countdown(bank / 1000)}` : " bank"}</small>}
    </span>
  );
}
