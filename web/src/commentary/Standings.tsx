import type { ComponentChildren } from "preact";
import type { Standing } from "../api/types";
import { heldBy } from "../model/holdings";
import { at, sum } from "../model/list";
import { type Table, tint } from "../model/table";
import type { Holdings, Seat } from "../model/wire";
import { number } from "../model/words";
import { classes } from "../ui/classes";
import { Mark } from "../ui/Mark";

export interface SeatLine {
  active: boolean;
  cards?: number;
  status?: ComponentChildren;
}

interface Props {
  table: Table;
  holdings: Holdings;
  standings: Standing[];
  lineOf: (seat: Seat) => SeatLine;
}

/** The players, with what each holds and earns. */
export function Standings({ table, holdings, standings, lineOf }: Props) {
  const rows = table.names.map((name, seat) => {
    const held = heldBy(holdings, seat);
    const armies = sum(held.map((t) => at(holdings.armies, t)));
    return { name, seat, territories: held.length, armies, ...at(standings, seat), ...lineOf(seat) };
  });
  const withCards = rows.some((row) => row.cards !== undefined);
  return (
    <div class="standings">
      <table>
        <thead>
          <tr>
            <th>Player</th>
            <th title="Territories">Land</th>
            <th>Armies</th>
            <th title="New armies each turn">Income</th>
            {withCards && <th>Cards</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.seat} class={classes(row.active && "active", row.out && "out")} style={tint(table.palette, row.seat)}>
              <th scope="row">
                <div>
                  <Mark palette={table.palette} seat={row.seat} />
                  <span class="name" title={row.name}>
                    {row.name}
                  </span>
                  {row.seat === table.me && <span class="you">you</span>}
                  {row.status}
                </div>
              </th>
              <td data-unit="land">{row.territories}</td>
              <td data-unit="armies">{number(row.armies)}</td>
              <td data-unit="income">+{row.income}</td>
              {withCards && <td data-unit="cards">{row.cards}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <div class="balance" aria-hidden="true">
        {rows.map(
          (row) => row.armies > 0 && <span key={row.seat} style={{ ...tint(table.palette, row.seat), flexGrow: row.armies }} />,
        )}
      </div>
    </div>
  );
}
