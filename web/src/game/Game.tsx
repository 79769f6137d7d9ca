import { useState } from "preact/hooks";
import type { Catalogue, State } from "../api/types";
import { Board } from "../board/Board";
import { BattleTray } from "../commentary/BattleTray";
import { HUMAN } from "../model/players";
import type { Table } from "../model/table";
import type { Holdings, Position, Territory } from "../model/wire";
import { IconButton } from "../ui/Button";
import { useHotkey } from "../ui/hotkey";
import { Clock } from "./Clock";
import { Dock } from "./Dock";
import { finished, waiting, watching } from "./moves/idle";
import type { Move, Turn } from "./moves/move";
import { useMove } from "./moves/useMove";
import { Podium } from "./Podium";
import { Sidebar } from "./panels/Sidebar";
import type { Session } from "./Session";
import { isDue } from "./useTurnNotice";

interface Props {
  session: Session;
  catalogue: Catalogue;
  table: Table;
  latest: State;
  /** The last state shown, if the playback has reached one. */
  state?: State;
  position: Position;
  holdings: Holdings;
}

/** Returns the player's view of a state in which they may act, or change the orders that they have sealed. */
function turnOf(session: Session, table: Table, state: State | undefined): Turn | undefined {
  if (!state?.you || !state.position) return undefined;
  const { you, position } = state;
  const sealed = position.phase === "orders" && position.seats[you.seat]?.sealed && state.seats[you.seat]?.player === HUMAN;
  const writing = isDue(state) || (sealed && !position.seats[you.seat]?.out);
  return writing ? { session, table, state, position, you, play: (...actions) => void session.play(actions) } : undefined;
}

/** A game under way or over: the map, the dock and the sidebar. */
export function Game({ session, catalogue, table, latest, state, position, holdings }: Props) {
  const { playback } = session;
  const [pointed, setPointed] = useState<Territory[]>();
  const turn = turnOf(session, table, state);
  const own = useMove(turn, table, position);
  const acting = playback.watching ? undefined : own.move;
  const hint = acting && own.hint;
  const result = playback.caughtUp ? state?.result : undefined;
  const move: Move = playback.watching
    ? watching(session, table, position, playback.watching)
    : (acting ?? (result ? finished(session, table, latest, result) : waiting(session, state ?? latest, position)));

  const pick: Move["pick"] = (t, gesture) => {
    if (session.ready) move.pick?.(t, gesture);
  };
  useHotkey("Escape", () => pick(undefined, "plain"));
  const shown = { holdings, ...playback.scene, ...move.scene };
  const deadline = latest.seats[table.me]?.deadline;

  return (
    <main class="table" data-phase={position.phase}>
      <Board table={table} scene={pointed ? { ...shown, spotlight: pointed } : shown} onPick={pick}>
        {playback.battle && !result && <BattleTray table={table} battle={playback.battle} />}
        {result && <Podium table={table} result={result} />}
      </Board>
      <Dock
        table={table}
        position={position}
        move={move}
        due={acting !== undefined && isDue(state)}
        busy={!session.ready}
        delay={session.delay}
      >
        {deadline !== undefined && <Clock session={session} deadline={deadline} />}
        {playback.canRepeat && playback.caughtUp && (
          <IconButton icon="play" label="Watch the last round again" hotkey="w" onClick={() => playback.repeat()} />
        )}
        {hint?.button}
      </Dock>
      <Sidebar
        {...{ session, catalogue, table, position, holdings }}
        state={state ?? latest}
        latest={latest}
        onPoint={setPointed}
      />
    </main>
  );
}
