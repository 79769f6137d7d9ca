import { useMemo, useState } from "preact/hooks";
import type { Study } from "../api/coach";
import type { Catalogue, ServedMap } from "../api/types";
import { Board } from "../board/Board";
import { isLogged, Log } from "../commentary/Log";
import { Standings } from "../commentary/Standings";
import { Dock } from "../game/Dock";
import { coloured, hasCards, type Table } from "../model/table";
import { useRulesForm } from "../model/useRulesForm";
import { NOBODY, type Seat } from "../model/wire";
import { percent } from "../model/words";
import { Button, IconButton } from "../ui/Button";
import { classes } from "../ui/classes";
import { useHotkey } from "../ui/hotkey";
import { useStored } from "../ui/stored";
import { isNarrow, Tabs } from "../ui/Tabs";
import { teamsOf } from "../variants/teams";
import { HandDialog } from "./HandDialog";
import { editing, type History, history, logOf } from "./history";
import { Plans } from "./Plans";
import { Players } from "./Players";
import { openPosition, Share } from "./Share";
import { withoutStandIns } from "./study";
import { Terms } from "./Terms";
import { useEntry } from "./useEntry";
import { useLook } from "./useLook";
import { usePlay } from "./usePlay";

interface Props {
  catalogue: Catalogue;
  drawn: ServedMap;
  past: History;
  study: Study;
}

/** A position on the board, to be set up, advised on and played. */
export function Workbench({ catalogue, drawn, past, study }: Props) {
  const isEditing = useStored(editing);
  const [tab, setTab] = useState<string>();
  const [wantedSeat, setSeat] = useState<Seat>();
  const [handOf, setHandOf] = useState<Seat>();
  const [refusal, setRefusal] = useState<string>();
  const looking = useLook(study, wantedSeat, isEditing);
  const { look, lastLook, advice } = looking;
  const form = useRulesForm(study.names.length, study.rules).value;
  const standings = lastLook?.standings.length === study.names.length ? lastLook.standings : undefined;
  const facts = {
    rules: look?.study.rules ?? form?.rules ?? study.rules,
    names: study.names.map((name, seat) => name.trim() || `Player ${seat + 1}`),
    teams: teamsOf(standings),
    bySymbol: look?.study.by_symbol,
    me: (isEditing ? undefined : look?.you?.seat) ?? NOBODY,
  };
  const table = useMemo(
    (): Table => ({
      ...drawn,
      ...facts,
      map: withoutStandIns(drawn.map, facts.bySymbol),
      palette: coloured(catalogue.palette, study.colours),
    }),
    [drawn, JSON.stringify([facts, study.colours])],
  );
  const entry = useEntry(table, study, catalogue.colours);
  const play = usePlay(table, looking, !isEditing, {
    onNameCards: () => setHandOf(table.me),
    onShowPlayers: () => setTab("Players"),
  });
  const move = play.move ?? entry.move;
  const position = look?.position ?? study.position;
  useHotkey("Escape", () => move.pick?.(undefined, "plain"));

  const travel = (by: number) => {
    const touched = past.entries[by < 0 ? past.at : past.at + 1]?.touched;
    history.set({ ...past, at: past.at + by });
    if (touched !== undefined) entry.goTo(touched);
  };
  const open = (file: File | undefined) => {
    setRefusal(undefined);
    if (!file) return;
    openPosition(file, study.map).catch((error: Error) => {
      setRefusal(error.message);
      setTab("Share");
    });
  };
  const drop = (e: DragEvent) => {
    e.preventDefault();
    open(e.dataTransfer?.files[0]);
  };
  const showPlan = (index: number) => {
    play.show(index);
    if (isNarrow()) setTab(undefined);
  };
  const lineOf = (seat: Seat) => {
    const [chance, hand] = [advice?.analysis.by_seat[seat], position.seats[seat]];
    return {
      active: seat === (look?.you?.seat ?? position.turn),
      cards: hasCards(table.rules) && hand ? hand.cards.length + hand.hidden_cards : undefined,
      status: chance !== undefined && (
        <b class="chance" title="The chance of winning">
          {percent(hand?.out || look?.result ? chance : Math.max(chance, Number.MIN_VALUE))}
        </b>
      ),
    };
  };
  const tools = (
    <>
      <IconButton icon="undo" label="Take back" hotkey="z" disabled={past.at === 0} onClick={() => travel(-1)} />
      <IconButton icon="redo" label="Redo" hotkey="r" disabled={past.at === past.entries.length - 1} onClick={() => travel(1)} />
    </>
  );
  const log = logOf(past).filter(isLogged);
  return (
    <main
      class={classes("table analysis", isEditing && "editing")}
      data-phase={position.phase}
      onDragOver={(e) => e.preventDefault()}
      onDrop={drop}
    >
      <h1 class="unseen">Analysis board</h1>
      <Board
        table={table}
        scene={{ holdings: position, ...move.scene }}
        onPick={(t, gesture) => looking.busy || move.pick?.(t, gesture)}
        tools={tools}
      />
      <Dock
        table={table}
        position={position}
        move={move}
        due={table.me !== NOBODY}
        busy={!isEditing && (looking.busy || !(look || looking.error))}
      >
        {!isEditing && (
          <Button icon="edit" title="Edit the board" onClick={() => editing.set(true)}>
            Edit
          </Button>
        )}
        {play.button}
      </Dock>
      <aside class="sidebar">
        <Standings
          table={{ ...table, me: NOBODY }}
          holdings={position}
          standings={study.names.map((_, seat) => ({
            income: 0,
            ...standings?.[seat],
            out: !isEditing && Boolean(standings?.[seat]?.out),
          }))}
          lineOf={lineOf}
        />
        <Tabs
          open={tab}
          onOpen={setTab}
          tabs={[
            {
              name: "Advice",
              body: <Plans {...{ table, looking, isEditing }} shown={play.shown} onShow={showPlan} onSeat={setSeat} />,
            },
            {
              name: "Players",
              body: <Players {...{ catalogue, table, study }} missions={lastLook?.missions} onHand={setHandOf} />,
            },
            { name: "Rules", body: <Terms {...{ catalogue, drawn, study }} /> },
            {
              name: "Log",
              body:
                log.length > 0 ? (
                  <Log table={table} events={log} />
                ) : (
                  <p class="muted empty">The moves that you enter are listed here.</p>
                ),
            },
            {
              name: "Share",
              body: <Share {...{ catalogue, study, looking, refusal }} onOpen={open} onCleared={() => entry.goTo(0)} />,
            },
          ]}
        />
      </aside>
      {handOf !== undefined && handOf < study.names.length && (
        <HandDialog table={{ ...table, map: drawn.map }} study={study} seat={handOf} onClose={() => setHandOf(undefined)} />
      )}
    </main>
  );
}
