import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Replay } from "../api/types";
import { Board } from "../board/Board";
import { BattleTray } from "../commentary/BattleTray";
import { Log } from "../commentary/Log";
import { sceneOf } from "../commentary/moments";
import { outcome } from "../commentary/outcome";
import { Proof } from "../commentary/Proof";
import { Standings } from "../commentary/Standings";
import { Strategy } from "../commentary/Strategy";
import { heldBy } from "../model/holdings";
import { at, sum } from "../model/list";
import { coloured, type Table } from "../model/table";
import { NOBODY, type Palette } from "../model/wire";
import { list } from "../model/words";
import { Icon } from "../ui/Icon";
import { Tabs } from "../ui/Tabs";
import { Chart } from "./Chart";
import { Luck } from "./Luck";
import { Reel } from "./Reel";
import { Scrubber } from "./Scrubber";
import { Forgery, Verdict } from "./Verdict";

interface Props {
  replay: Replay;
  palette: Palette;
  /** Where its record can be had. */
  download?: string;
  /** The control that opens another record. */
  another: ComponentChildren;
}

/** A recorded game on the board, with its charts. */
export function Viewer({ replay, palette, download, another }: Props) {
  const reel = useMemo(() => new Reel(replay), [replay]);
  const table = useMemo(
    (): Table => ({
      ...replay,
      palette: coloured(palette, replay.colours),
      names: replay.seats.map(({ name }) => name),
      me: NOBODY,
    }),
    [replay, palette],
  );
  const [cursor, setCursor] = useState(0);
  const [tab, setTab] = useState<string>();
  const frame = reel.frames[cursor - 1];
  const holdings = reel.holdings(cursor);
  const round = frame?.round ?? replay.start.round;
  const ended = cursor === reel.frames.length;
  const held = table.names.map((_, seat) => heldBy(holdings, seat));
  const now = {
    armies: held.map((lands) => sum(lands.map((t) => at(holdings.armies, t)))),
    territories: held.map((lands) => lands.length),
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
  const record = (
    <div class="settings">
      {download && (
        <a class="button" href={download} download>
          <Icon name="download" />
          Download the record
        </a>
      )}
      <Verdict replay={replay} />
      <Proof commitment={replay.commitment} gameKey={replay.key} />
    </div>
  );
  const forgery = replay.failure && <Forgery failure={replay.failure} onShow={(step) => setCursor(reel.showing(step))} />;
  return (
    <main class="table">
      <h1 class="unseen">Replay</h1>
      <Board table={table} scene={{ holdings, ...(frame && sceneOf(frame.moment, reel.holdings(cursor - 1), holdings)) }}>
        {frame?.moment.lead.forces && <BattleTray table={table} battle={frame.moment.lead} />}
      </Board>
      <Scrubber reel={reel} cursor={cursor} round={round} onSeek={setCursor} extra={another} alert={forgery}>
        {ended ? outcome(table, replay.result) : (frame?.moment.caption ?? opening)}
      </Scrubber>
      <aside class="sidebar">
        <Standings table={table} holdings={holdings} standings={(frame ?? replay).standings} lineOf={lineOf} />
        <Tabs
          open={tab}
          onOpen={setTab}
          tabs={[
            { name: "Charts", body: charts },
            { name: "Luck", body: <Luck table={table} luck={replay.luck} /> },
            { name: "Log", body: <Log table={table} events={reel.log(cursor)} /> },
            { name: "Record", body: record },
          ]}
        />
      </aside>
    </main>
  );
}
