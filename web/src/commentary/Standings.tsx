import type { ComponentChildren } from "preact";
import type { Standing } from "../api/types";
import { armiesOf, heldBy } from "../model/holdings";
import { at, sum } from "../model/list";
import { type Table, tint } from "../model/table";
import type { Holdings, Seat } from "../model/wire";
import { number } from "../model/words";
import { classes } from "../ui/classes";
import { Mark } from "../ui/Mark";
import { GoalFigure, progressStyle } from "../variants/Goal";
import { sides } from "../variants/teams";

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
  /** What stands under the table. */
  children?: ComponentChildren;
}

/** The players, with what each holds and earns. */
export function Standings({ table, holdings, standings, lineOf, children }: Props) {
  const rows = table.names.map((name, seat) => {
    return {
      name,
      seat,
      territories: heldBy(holdings, seat).length,
      armies: armiesOf(holdings, seat),
      ...at(standings, seat),
      ...lineOf(seat),
    };
  });
  const withCards = rows.some((row) => row.cards !== undefined);
  // Armies in the fog cannot be counted, but land can.
  const unseen = holdings.unseen?.length ?? 0;
  const measure = unseen > 0 ? "territories" : "armies";
  type Row = (typeof rows)[number];
  const grouped = sides(table).map((side) => side.map((seat) => at(rows, seat)));
  const figures = (of: Row[]) => {
    const total = (key: "territories" | "armies" | "income") => number(sum(of.map((row) => row[key])));
    // Of a seat in the fog, only what is in sight can be counted.
    const hidden = of.some((row) => row.hidden);
    const seen = (key: "territories" | "armies") => (!hidden ? total(key) : total(key) === "0" ? "?" : `${total(key)}+`);
    const title = hidden ? "The fog hides the rest" : undefined;
    return (
      <>
        <td data-unit="land" title={title}>
          {seen("territories")}
        </td>
        <td data-unit="armies" title={title}>
          {seen("armies")}
        </td>
        <td data-unit="income">+{hidden ? "?" : total("income")}</td>
        {withCards && <td data-unit="cards">{sum(of.map((row) => row.cards ?? 0))}</td>}
      </>
    );
  };
  const teamLine = (members: Row[]) => {
    const first = at(members, 0);
    return (
      <tr
        key={`team${first.team}`}
        class={classes("team", first.goal && "racing")}
        style={{ ...tint(table.palette, first.seat), ...progressStyle(first.goal) }}
      >
        <th scope="row">
          <div>
            Team {first.team}
            <GoalFigure standing={first} />
          </div>
        </th>
        {figures(members)}
      </tr>
    );
  };
  const line = (row: Row) => (
    <tr
      key={row.seat}
      class={classes(row.active && "active", row.out && "out", table.teams ? "member" : row.goal && "racing")}
      style={{ ...tint(table.palette, row.seat), ...progressStyle(row.goal) }}
    >
      <th scope="row">
        <div>
          <Mark palette={table.palette} seat={row.seat} />
          <span class="name" title={row.name}>
            {row.name}
          </span>
          {row.seat === table.me && <span class="you">you</span>}
          {row.status}
          {!table.teams && <GoalFigure standing={row} />}
        </div>
      </th>
      {figures([row])}
    </tr>
  );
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
        <tbody>{grouped.flatMap((side) => [table.teams && teamLine(side), ...side.map(line)])}</tbody>
      </table>
      <div
        class="balance"
        aria-hidden="true"
        title={unseen > 0 ? `Shares of the land, with ${unseen} unseen` : "Shares of the armies"}
      >
        {grouped
          .flat()
          .map(
            (row) =>
              row[measure] > 0 && <span key={row.seat} style={{ ...tint(table.palette, row.seat), flexGrow: row[measure] }} />,
          )}
        {unseen > 0 && <span class="in-fog" style={{ flexGrow: unseen }} />}
      </div>
      {children}
    </div>
  );
}
