import { useMemo } from "preact/hooks";
import type { Replay } from "../api/types";
import { at } from "../model/list";
import type { Table } from "../model/table";
import { capital, number } from "../model/words";
import { Plot } from "./Plot";

/** Returns a round number, no smaller than the one given, whose half is whole. */
function roundUp(n: number): number {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(n / 2)));
  return Math.ceil(n / step) * step;
}

function sampleName(series: Replay["series"], index: number): string {
  if (index === 0) return "At the start";
  if (index === series.length - 1) return "At the end";
  const { round } = at(series, index - 1);
  return round === 0 ? "After the set-up" : `After round ${round}`;
}

interface Props {
  table: Table;
  series: Replay["series"];
  measure: "armies" | "territories";
  /** Where the board stands, as an index of the series that has a fraction within a round. */
  along: number;
  /** The measure of each seat on the board. */
  now: number[];
  onSeek: (sample: number) => void;
}

/** Each player's armies or territories, by round. */
export function Chart({ table, series, measure, along, now, onSeek }: Props) {
  const samples = useMemo(() => series.map((point) => point[measure]), [series, measure]);
  return (
    <Plot
      {...{ table, samples, along, onSeek }}
      title={capital(measure)}
      description={`Each player's ${measure}, by round`}
      seats={[...table.names.keys()]}
      top={roundUp(samples.reduce((most, values) => Math.max(most, ...values), 1))}
      format={number}
      nameOf={(index) => sampleName(series, index)}
      end={`Round ${at(series, series.length - 1).round}`}
      now={{ name: "On the board", values: now }}
    />
  );
}
