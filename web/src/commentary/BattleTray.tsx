import { useEffect, useState } from "preact/hooks";
import { placeName, seatName, type Table } from "../model/table";
import { type Force, type GameEvent, NOBODY } from "../model/wire";
import { count } from "../model/words";
import { classes } from "../ui/classes";
import { Dice } from "../ui/Dice";
import { Mark } from "../ui/Mark";

/** Nobody attacks with no armies: the fog hides how many. */
const isHidden = (force: Force) => !force.defender && force.armies === 0;

const LINGER_MS = 2500;

interface Props {
  table: Table;
  battle: GameEvent;
  /** Whether the viewer has gone on to something else. The tray then soon uncovers the counters under it. */
  bygone?: boolean;
}

/** A battle at a glance: who brought how many, how many are left, and the last dice. */
export function BattleTray({ table, battle, bygone }: Props) {
  const [cleared, setCleared] = useState<GameEvent>();
  useEffect(() => {
    const timer = bygone ? setTimeout(() => setCleared(battle), LINGER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [battle, bygone]);
  const { type, to, forces = [], rolls = [] } = battle;
  const roll = rolls.at(-1);
  return (
    <div class={classes("tray", cleared === battle && "cleared")}>
      <h3>
        {type === "clash" ? "Border clash" : to === undefined ? "Into the fog" : placeName(table, to)}
        {rolls.length > 1 && <small>{count(rolls.length, "roll")}</small>}
      </h3>
      <ul>
        {forces
          .filter(({ seat }) => seat !== NOBODY)
          .map((force) => (
            <li key={force.seat}>
              <Mark palette={table.palette} seat={force.seat} />
              <span class="who">
                {seatName(table, force.seat)}
                {force.for !== undefined && <small> for {seatName(table, force.for)}</small>}
              </span>
              <span class="muted">{isHidden(force) ? "?" : force.armies} →</span>
              <b>{isHidden(force) ? "?" : force.survivors}</b>
            </li>
          ))}
      </ul>
      {roll && <Dice key={JSON.stringify([roll, forces])} roll={roll} />}
    </div>
  );
}
