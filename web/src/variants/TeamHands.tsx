import type { You } from "../api/types";
import { Card } from "../game/cards/Card";
import { seatName, type Table } from "../model/table";
import type { Position } from "../model/wire";
import { teammates } from "./teams";

/** The cards of each teammate who has any. */
export function TeamHands({ table, position, you }: { table: Table; position: Position; you: You }) {
  return teammates(table, table.me).map((seat) => {
    const cards = position.seats[seat]?.cards ?? [];
    return (
      cards.length > 0 && (
        <details key={seat}>
          <summary>{seatName(table, seat)}'s cards</summary>
          <div class="cards">
            {cards.map((card) => (
              <Card key={card} table={table} you={you} card={card} />
            ))}
          </div>
        </details>
      )
    );
  });
}
