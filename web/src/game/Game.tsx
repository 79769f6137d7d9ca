import { useState } from "preact/hooks";
import type { Catalogue, State } from "../api/types";
import { Board } from "../board/Board";
import { BattleTray } from "../commentary/BattleTray";
import { Guide } from "../guide/Guide";
import { HUMAN } from "../model/players";
import type { Table } from "../model/table";
import type { Holdings, Position, Territory } from "../model/wire";
import { list } from "../model/words";
import { Mute } from "../sound/Mute";
import { IconButton } from "../ui/Button";
import { classes } from "../ui/classes";
import { useHotkey } from "../ui/hotkey";
import { withDrafts } from "../variants/drafts";
import { teammates } from "../variants/teams";
import { Clock } from "./Clock";
import { Dock } from "./Dock";
import { Herald } from "./Herald";
import { finished, waiting, watching } from "./moves/idle";
import type { Move, ServedTurn } from "./moves/move";
import { useMove } from "./moves/useMove";
import { Podium } from "./Podium";
import { Sidebar } from "./panels/Sidebar";
import { useLookBack } from "./rounds/useLookBack";
import type { Session } from "./Session";
import { useFarewell } from "./useFarewell";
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
function turnOf(session: Session, table: Table, state: State | undefined): ServedTurn | undefined {
  if (!state?.you || !state.position || state.paused) return undefined;
  const { you, position } = state;
  const sealed = position.phase === "orders" && position.seats[you.seat]?.sealed && state.seats[you.seat]?.player === HUMAN;
  const writing = isDue(state) || (sealed && !position.seats[you.seat]?.out);
  const play: ServedTurn["play"] = (...actions) => void session.play(actions);
  return writing ? { id: state.id, ready: session.ready, session, table, state, position, you, play } : undefined;
}

/** A game under way or over: the map, the dock and the sidebar. */
export function Game({ session, catalogue, table, latest, state, position, holdings }: Props) {
  const { playback } = session;
  const [pointed, setPointed] = useState<Territory[]>();
  const farewell = useFarewell(session, table);
  const past = useLookBack(session, table);
  const turn = farewell ? undefined : turnOf(session, table, state);
  const own = useMove(turn, table, position);
  const acting = playback.watching || past.move ? undefined : own.move;
  const hint = acting && own.hint;
  const result = playback.caughtUp ? state?.result : undefined;
  const move: Move = playback.watching
    ? watching(session, table, position, playback.watching)
    : (acting ??
      past.move ??
      farewell?.move ??
      (result ? finished(session, table, latest, result) : waiting(state ?? latest, position, own.notSaved)));

  const pick: Move["pick"] = (t, gesture) => {
    if (session.ready) move.pick?.(t, gesture);
  };
  useHotkey("Escape", () => (past.move ? past.close() : pick(undefined, "plain")));
  const due = acting !== undefined && isDue(state);
  const scene = { holdings, ...playback.scene, ...move.scene, turn: due ? position.round : undefined };
  // A move in hand draws the viewer's own orders, saved or not.
  const drafting = [...teammates(table, table.me), ...(acting ? [] : [table.me])];
  const shown = playback.watching || past.move ? scene : withDrafts(scene, drafting, position);
  const situation = turn && acting && { ...turn, stage: move.stage, aimed: move.scene?.chosen?.length === 2 };
  const fighting = [playback.battle?.from, playback.battle?.to].every((t) => t !== undefined && move.scene?.chosen?.includes(t));
  const { deadline, bank } = latest.seats[table.me] ?? {};
  const clock = deadline !== undefined && <Clock session={session} deadline={deadline} bank={bank} />;

  return (
    <main class={classes("table", past.move && "looking-back")} data-phase={position.phase}>
      <h1 class="unseen">{latest.title || `A game of ${list(table.names)}`}</h1>
      <Board
        table={table}
        scene={pointed ? { ...shown, spotlight: pointed, survey: pointed } : shown}
        onPick={pick}
        tools={<Mute />}
      >
        {playback.battle && !result && (playback.watching || !past.move) && (
          <BattleTray table={table} battle={playback.battle} bygone={acting && !fighting} />
        )}
        {result && <Podium table={table} state={latest} holdings={holdings} result={result} />}
        {farewell?.card}
        <Herald session={session} table={table} />
        {clock && <div class="map-clock">Your time {clock}</div>}
      </Board>
      <Dock table={table} position={position} move={move} due={due} busy={!session.ready} delay={session.delay}>
        {clock && playback.watching && <span>Your time</span>}
        {clock}
        {farewell?.button}
        {past.button}
        {playback.canRepeat && playback.caughtUp && !past.move && (
          <IconButton icon="play" label="Watch the last round again" hotkey="w" onClick={() => playback.repeat()} />
        )}
        {hint?.button}
      </Dock>
      <Sidebar
        {...{ session, catalogue, table, position, holdings }}
        state={state ?? latest}
        latest={latest}
        onPoint={setPointed}
      >
        <Guide now={situation} />
      </Sidebar>
    </main>
  );
}
