import type { ComponentChildren } from "preact";
import type { You } from "../../api/types";
import type { Table } from "../../model/table";
import { Card } from "./Card";

interface Props {
  table: Table;
  you: You;
  cards: number[];
  nextSet?: number;
  children?: ComponentChildren;
}

export function Hand({ table, you, cards, nextSet, children }: Props) {
  return (
    <section class="hand" aria-label="Your cards">
      <h3>
        Your cards <small>{nextSet ? `next set pays ${nextSet}` : "sets pay by their symbols"}</small>
      </h3>
      <div class="cards">
        {cards.map((card) => (
          <Card key={card} table={table} you={you} card={card} />
        ))}
        {cards.length === 0 && <p class="muted">Take a territory in your turn to draw one.</p>}
      </div>
      {children}
    </section>
  );
}
