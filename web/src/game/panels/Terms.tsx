import type { State } from "../../api/types";
import type { Table } from "../../model/table";
import { useRulesForm } from "../../model/useRulesForm";
import { capital, count, duration } from "../../model/words";

/** The map, the clock and the rules of a game. */
export function Terms({ table, state }: { table: Table; state: State }) {
  const fields = useRulesForm(state.seats.length, state.rules).value?.fields ?? [];
  const terms = [
    ["Map", `${table.map.name}, ${count(table.map.territories.length, "territory", "territories")}`],
    ["Time", state.turn_seconds ? `${duration(state.turn_seconds)} a turn` : "No limit"],
    ...(state.bank_seconds ? [["Time bank", duration(state.bank_seconds)]] : []),
    ...fields.map(({ label, value, values }) => [label, values.find((v) => v.value === value)?.label ?? capital(value)]),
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
