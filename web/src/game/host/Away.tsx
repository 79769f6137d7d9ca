import { useEffect, useState } from "preact/hooks";
import { botName, HUMAN } from "../../model/players";
import { readSpec } from "../../model/strategy";
import { count, list } from "../../model/words";
import { Button } from "../../ui/Button";
import { toast } from "../../ui/Toasts";
import { useTask } from "../../ui/useTask";
import { Line } from "./Line";
import type { Sitting } from "./sitting";

/** The least time between two rounds, even at the fastest pace: enough to take the seat back. */
const REST_MS = 900;

function useVisible(): boolean {
  const [visible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const changed = () => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", changed);
    return () => document.removeEventListener("visibilitychange", changed);
  }, []);
  return visible;
}

/** Lets a held game go on by a turn each time that the viewer has been shown all of the last. */
function useWatching({ session, state }: Sitting, wanted: boolean) {
  const due = useVisible() && wanted && state.held === true && session.ready && session.connected;
  useEffect(() => {
    const timer = due ? setTimeout(() => session.api.watched(state.version).catch(toast), REST_MS) : undefined;
    return () => clearTimeout(timer);
  }, [due, state.version]);
}

/** Says that a bot plays the viewer's seat, or that the game waits for people who are away, and keeps a watched game going. */
export function Away(sitting: Sitting) {
  const { session, state, table } = sitting;
  const [busy, run] = useTask();
  const [letOn, setLetOn] = useState(false);
  const mine = state.seats[table.me];
  const isIn = (seat: number) => state.position?.seats[seat]?.out === false;
  const replaced = mine && mine.player !== HUMAN && isIn(table.me);
  const watching = letOn || (replaced === true && mine.away === "watching");
  useWatching(sitting, watching);
  useEffect(() => setLetOn(false), [replaced]);
  const playOn = mine && state.held && !watching && <Button onClick={() => setLetOn(true)}>Let the bots play on</Button>;

  if (replaced) {
    const bot = botName(readSpec(mine.player).name).toLowerCase();
    const term = mine.turns_left ? `, for ${count(mine.turns_left, "more turn")}` : "";
    return (
      <Line text={`The ${bot} is playing for you${term}.${playOn ? " The game has waited." : ""}`}>
        <Button kind="primary" disabled={busy} onClick={() => run(() => session.api.handOver({ player: HUMAN }))}>
          Take my seat back
        </Button>
        {playOn}
      </Line>
    );
  }
  const away = state.seats.flatMap(({ name, away }, seat) => (away === "absent" && isIn(seat) ? [name] : []));
  const stuck = state.held && !watching && (mine || away.length > 0);
  return stuck ? <Line text={`The game waits for ${list(away) || "its players"} to come back.`}>{playOn}</Line> : null;
}
