import { placeName, seatName, type Table } from "../model/table";
import type { GameEvent } from "../model/wire";
import { count } from "../model/words";
import { Dice } from "../ui/Dice";
import { Mark } from "../ui/Mark";

/** A battle at a glance: who brought how many, how many are left, and the last dice. */
export function BattleTray({ table, battle }: { table: Table; battle: GameEvent }) {
  const { type, to = 0, forces = [], rolls = [] } = battle;
  const roll = rolls.at(-1);
  return (
    <div class="tray">
      <h3>
        {type === "clash" ? "Border clash" : placeName(table, to)}
        {rolls.length > 1 && <small>{count(rolls.length, "roll")}</small>}
      </h3>
      <ul>
        {forces.map((force) => (
          <li key={force.seat}>
            <Mark palette={table.palette} seat={force.seat} />
            <span class="who">
              {seatName(table, force.seat)}
              {force.for !== undefined && <small> for {seatName(table, force.for)}</small>}
            </span>
            <span class="muted">{force.armies} →</span>
            <b>{force.survivors}</b>
          </li>
        ))}
      </ul>
      {roll && <Dice key={JSON.stringify([roll, forces])} roll={roll} />}
    </div>
  );
}
