import type { Replay } from "../api/types";
import { hasDice, type Table } from "../model/table";
import { count, number, signed } from "../model/words";
import { Mark } from "../ui/Mark";

/** Words for luck of so many standard deviations. */
function verdict(deviations: number): string {
  if (Math.abs(deviations) < 1) return "ordinary luck";
  return `${Math.abs(deviations) < 2 ? "" : "very "}${deviations > 0 ? "lucky" : "unlucky"}`;
}

/** Each player's losses to the dice, against their exact expectation. */
export function Luck({ table, luck }: { table: Table; luck: Replay["luck"] }) {
  if (!hasDice(table.rules)) return <p class="muted empty">No dice were rolled in this game.</p>;
  const widest = Math.max(1, ...luck.map(({ lost, expected, deviation }) => Math.max(deviation, Math.abs(expected - lost))));
  return (
    <div class="settings">
      <p class="muted">
        Armies that the dice spared each player, against the exact expectation. The grey band is one standard deviation.
      </p>
      {luck.map(({ rolls, lost, expected, deviation }, seat) => {
        const spared = expected - lost;
        return (
          <div key={seat} class={spared < 0 ? "luck bad" : "luck"}>
            <Mark palette={table.palette} seat={seat} />
            <span class="name">{table.names[seat]}</span>
            <small>{rolls > 0 && verdict(spared / deviation)}</small>
            <b>{signed(spared, 1)}</b>
            <span class="gauge" style={{ "--band": deviation / widest, "--length": Math.abs(spared) / widest }} />
            <small class="working">
              Lost {number(lost)}, expected {expected.toFixed(1)}, in {count(rolls, "roll")}
            </small>
          </div>
        );
      })}
    </div>
  );
}
