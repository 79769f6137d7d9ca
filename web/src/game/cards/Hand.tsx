import type { Table } from "../../model/table";
import type { Holdings } from "../../model/wire";
import { Card } from "./Card";

export function Hand({
  table,
  holdings,
  cards,
  nextSet,
}: {
  table: Table;
  holdings: Holdings;
  cards: number[];
  nextSet?: number;
}) {
  return (
    <section class="hand" aria-label="Your cards">
      <h3>
        Your cards <small>{nextSet ? `next set pays ${nextSet}` : "sets pay 4 to 10"}</small>
      </h3>
      <div class="cards">
        {cards.map((card) => (
          <Card key={card} table={table} holdings={holdings} card={card} />
        ))}
        {cards.length === 0 && <p class="muted">Take a territory in your turn to draw one.</p>}
      </div>
    </section>
  );
}
