import { useState } from "preact/hooks";
import { at } from "../model/list";
import type { Table } from "../model/table";
import type { Result } from "../model/wire";
import { count, ordinal } from "../model/words";
import { IconButton } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Mark } from "../ui/Mark";

/** The final places, over the map until they are dismissed. */
export function Podium({ table, result }: { table: Table; result: Result }) {
  const [shown, setShown] = useState(true);
  if (!shown) return null;
  const won = result.ending === "won";
  const ranked = table.names
    .map((name, seat) => ({ name, seat, place: at(result.places, seat) }))
    .sort((a, b) => a.place - b.place);
  return (
    <section class="podium panel" aria-label="The result">
      <IconButton icon="close" label="Show the map" onClick={() => setShown(false)} />
      <Icon name={won ? "crown" : "flag"} />
      <h2>
        {!won
          ? result.ending === "drawn"
            ? "A draw"
            : "Round limit"
          : result.winner === table.me
            ? "Victory"
            : `${table.names[result.winner]} wins`}
      </h2>
      <p class="muted">
        {count(result.rounds, "round")}, {count(result.battles, "battle")}
      </p>
      <ol class="rows">
        {ranked.map(({ name, seat, place }) => (
          <li key={seat}>
            <span class="place">{ordinal(place)}</span>
            <Mark palette={table.palette} seat={seat} />
            <span class="name">{name}</span>
            {seat === table.me && <span class="you">you</span>}
          </li>
        ))}
      </ol>
    </section>
  );
}
