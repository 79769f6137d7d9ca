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
import { at } from "../model/list";
import type { Table } from "../model/table";
import { NOBODY, type Palette } from "../model/wire";
import { Icon } from "../ui/Icon";
import { Tabs } from "../ui/Tabs";
import { Chart } from "./Chart";
import { Luck } from "./Luck";
import { Reel } from "./Reel";
import { Scrubber } from "./Scrubber";

/** A recorded game on the board, with its charts. download is where its record can be had. */
export function Viewer({ replay, palette, download }: { replay: Replay; palette: Palette; download?: string }) {
  const reel = useMemo(() => new Reel(replay), [replay]);
  const table = useMemo(
    (): Table => ({ ...replay, palette, names: replay.seats.map(({ name }) => name), me: NOBODY }),
    [replay, palette],
  );
  const [cursor, setCursor] = useState(0);
  const [tab, setTab] = useState<string>();
  const frame = reel.frames[cursor - 1];
  const holdings = reel.holdings(cursor);
  const round = frame?.round ?? replay.start.round;
  const ended = cursor === reel.frames.length;
  const seek = (to: number) => setCursor(reel.startOf(to));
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
          round={ended ? Infinity : round}
          onSeek={seek}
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
      <p class={replay.verified ? "verified" : "warning"}>
        {replay.verified
          ? "The server has checked every roll and card against the key."
          : "The rolls of this record have not been verified."}
      </p>
      <Proof commitment={replay.commitment} gameKey={replay.key} />
    </div>
  );
  return (
    <main class="table">
      <Board table={table} scene={{ holdings, ...(frame && sceneOf(frame.moment, reel.holdings(cursor - 1), holdings)) }}>
        {frame?.moment.lead.forces && <BattleTray table={table} battle={frame.moment.lead} />}
      </Board>
      <Scrubber reel={reel} cursor={cursor} round={round} onSeek={setCursor}>
        {frame && !ended ? frame.moment.caption : outcome(table, replay.result)}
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
