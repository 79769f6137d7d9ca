import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Catalogue, Replay } from "../api/types";
import { Board } from "../board/Board";
import { BattleTray } from "../commentary/BattleTray";
import { Log } from "../commentary/Log";
import { sceneOf } from "../commentary/moments";
import { outcome } from "../commentary/outcome";
import { Proof } from "../commentary/Proof";
import { Standings } from "../commentary/Standings";
import { Strategy } from "../commentary/Strategy";
import { armiesOf, heldBy } from "../model/holdings";
import { at } from "../model/list";
import { coloured, isSimultaneous, type Table } from "../model/table";
import { NOBODY, type Seat } from "../model/wire";
import { list } from "../model/words";
import { useCoach } from "../review/useCoach";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { isNarrow, Tabs } from "../ui/Tabs";
import { teamsOf } from "../variants/teams";
import { useSight } from "../variants/useSight";
import { goalMet } from "../variants/victory";
import { bookmark, useBookmark } from "./bookmark";
import { Chart } from "./Chart";
import { Luck } from "./Luck";
import { Forfeits, Prints } from "./Prints";
import { Scrubber } from "./Scrubber";
import type { RecordSource } from "./source";
import { useTakenPosition } from "./useTakenPosition";
import { Forgery, Verdict } from "./Verdict";

const [PRINTS, REVIEW] = ["Prints", "Review"];

interface Props {
  replay: Replay;
  source: RecordSource;
  catalogue: Catalogue;
  /** Whether it opens on its review. */
  reviewing: boolean;
  /** The seat whose turns the review lists first. */
  pupil?: Seat;
  /** The control that opens another record. */
  another: ComponentChildren;
}

/** A recorded game on the board, with its charts and its review. */
export function Viewer({ replay: whole, source, catalogue, reviewing, pupil, another }: Props) {
  const [{ palette }, { download }] = [catalogue, source];
  const [left] = useState(bookmark.get);
  const { replay, reel, cursor, setCursor, truth, control } = useSight(whole, source.replay, left?.step);
  const table = useMemo(
    (): Table => ({
      ...whole,
      palette: coloured(palette, whole.colours),
      names: whole.seats.map(({ name }) => name),
      teams: teamsOf(whole.standings),
      me: NOBODY,
    }),
    [whole, palette],
  );
  const [tab, setTab] = useState(reviewing || left?.reviewed ? REVIEW : undefined);
  const [wanted, setWanted] = useState(tab === REVIEW);
  const openTab = (name: string | undefined) => {
    setTab(name);
    if (name === REVIEW) setWanted(true);
  };
  useBookmark({ step: reel.stepAt(cursor, false), reviewed: wanted });
  const taking = useTakenPosition(source, whole, catalogue, table.palette, (step) => bookmark.set({ step, reviewed: wanted }));
  const { panel, lesson } = useCoach({
    ...{ source, table, reel, cursor, taking, wanted, pupil },
    replay: whole,
    onSeek: setCursor,
    onShow: () => isNarrow() && setTab(undefined),
  });
  const { notes } = whole;
  const frame = reel.frames[cursor - 1];
  const holdings = reel.holdings(cursor);
  const round = frame?.round ?? replay.start.round;
  const ended = cursor === reel.frames.length;
  const now = {
    armies: table.names.map((_, seat) => armiesOf(truth, seat)),
    territories: table.names.map((_, seat) => heldBy(truth, seat).length),
  };
  const opening = `${list(table.names)} are about to begin. Press Play, or step through the moves.`;
  const lineOf = (seat: number) => ({
    status: <Strategy player={at(replay.seats, seat).strategy} />,
    active: frame?.turn === seat && !ended,
  });
  const charts = (
    <div class="settings">
      {(["armies", "territories"] as const).map((measure) => (
        <Chart
          key={measure}
          table={table}
          series={replay.series}
          measure={measure}
          along={reel.along(cursor)}
          now={now[measure]}
          onSeek={(sample) => setCursor(at(reel.samples, sample))}
        />
      ))}
    </div>
  );
  const showForfeit = (to: number) => {
    setCursor(to);
    setTab(PRINTS);
  };
  // The coach judges only moves, and a forfeit decides more than any of them.
  const review = (
    <>
      {notes?.some(({ fault }) => fault) && (
        <div class="forfeits">
          <Forfeits {...{ table, notes, reel }} onSeek={showForfeit} />
        </div>
      )}
      {panel}
    </>
  );
  const record = (
    <div class="settings">
      {download && (
        <a class="button" href={download} download={source.fileName ?? true}>
          <Icon name="download" />
          Download the record
        </a>
      )}
      <Verdict rules={table.rules} replay={replay} />
      <Proof rules={table.rules} commitment={replay.commitment} gameKey={replay.key} file={source.fileName} />
    </div>
  );
  const forgery = replay.failure && <Forgery failure={replay.failure} onShow={(step) => setCursor(reel.showing(step))} />;
  const extra = (
    <>
      <Button
        icon="bulb"
        hotkey="a"
        title="Analyse, save or play on from this position"
        disabled={taking.busy}
        onClick={() => taking.offer(reel.stepAt(cursor, isSimultaneous(table.rules)))}
      >
        This position
      </Button>
      {another}
    </>
  );
  return (
    <main class="table">
      <h1 class="unseen">Replay</h1>
      <Board
        table={table}
        scene={lesson?.scene ?? { holdings, ...(frame && sceneOf(frame.moment, reel.holdings(cursor - 1), holdings)) }}
      >
        {!lesson && frame?.moment.lead.forces && <BattleTray table={table} battle={frame.moment.lead} />}
      </Board>
      {lesson?.dock ?? (
        <Scrubber reel={reel} cursor={cursor} round={round} onSeek={setCursor} extra={extra} alert={forgery}>
          {ended
            ? `${outcome(table, replay.result)} ${goalMet(table, replay.result, frame?.standings)}`.trim()
            : (frame?.moment.caption ?? opening)}
        </Scrubber>
      )}
      <aside class="sidebar">
        <Standings table={table} holdings={holdings} standings={(frame ?? replay).standings} lineOf={lineOf}>
          {control}
        </Standings>
        <Tabs
          open={tab}
          onOpen={openTab}
          tabs={[
            ...(notes ? [{ name: PRINTS, body: <Prints {...{ table, notes, reel, cursor }} onSeek={setCursor} /> }] : []),
            { name: "Charts", body: charts },
            { name: REVIEW, body: review },
            { name: "Luck", body: <Luck table={table} luck={replay.luck} /> },
            { name: "Log", body: <Log table={table} events={reel.log(cursor)} /> },
            { name: "Record", body: record },
          ]}
        />
      </aside>
      {taking.dialog}
    </main>
  );
}
