import type { Catalogue, State } from "../../api/types";
import { applies, optionLabel, valueLabel } from "../../model/options";
import type { Table } from "../../model/table";
import { count, duration } from "../../model/words";

/** The map, the clock and the rules of a game. */
export function Terms({ options, table, state }: { options: Catalogue["options"]; table: Table; state: State }) {
  const terms = [
    ["Map", `${table.map.name}, ${count(table.map.territories.length, "territory", "territories")}`],
    ["Time", state.turn_seconds ? `${duration(state.turn_seconds)} a turn` : "No limit"],
    ...options
      .filter(({ name }) => applies(name, state.rules, state.seats.length))
      .map(({ name }) => [optionLabel(name), valueLabel(state.rules[name] ?? "")]),
  ];
  return (
    <dl class="facts">
      {terms.map(([term, value]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
