import type { ComponentChildren } from "preact";
import { isSimultaneous, type Table, tint } from "../model/table";
import type { Position } from "../model/wire";
import { classes } from "../ui/classes";
import { Mark } from "../ui/Mark";
import type { Move } from "./moves/move";

const TURN = ["Place", "Attack", "Fortify"];
const ROUND = ["Deploy", "March", "Seal"];

interface Props {
  table: Table;
  position: Position;
  move: Move;
  /** Whether the viewer is the one to act. */
  due: boolean;
  busy: boolean;
  /** Small things to show beside the stages. */
  children: ComponentChildren;
}

/** The bar under the map that says what to do now, and holds the controls for it. */
export function Dock({ table, position, move, due, busy, children }: Props) {
  const last = position.last_round || Number(table.rules["max-rounds"]);
  return (
    <section class={classes("dock", due && "due")} style={tint(table.palette, table.me)} aria-label="Your move" aria-busy={busy}>
      <div class="stages">
        {due && <Mark palette={table.palette} seat={table.me} />}
        <span>
          Round {position.round}
          {last > 0 && last < position.round + 100 && ` of ${last}`}
        </span>
        {move.stage && (
          <ol>
            {(isSimultaneous(table.rules) ? ROUND : TURN).map((stage) => (
              <li key={stage} aria-current={stage === move.stage ? "step" : undefined}>
                {stage}
              </li>
            ))}
          </ol>
        )}
        <span class="extras">
          {children}
          {move.exit}
        </span>
      </div>
      <div class="say">
        <p class="prompt" role="status">
          {move.prompt}
        </p>
        <p class="detail">{move.detail}</p>
      </div>
      <div class="controls" key={move.stage}>
        {move.controls}
      </div>
    </section>
  );
}
