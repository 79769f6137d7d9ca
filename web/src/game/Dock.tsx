import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { hasDice, isSimultaneous, type Table, tint } from "../model/table";
import type { Position } from "../model/wire";
import { classes } from "../ui/classes";
import { Mark } from "../ui/Mark";
import { useStored } from "../ui/stored";
import type { Move } from "./moves/move";
import { finerControls } from "./moves/useRolling";
import { useKeptFocus } from "./useKeptFocus";

const TURN = ["Place", "Attack", "Fortify"];
const ROUND = ["Deploy", "March", "Seal"];

interface Props {
  table: Table;
  position: Position;
  move: Move;
  /** Whether the viewer is the one to act. */
  due: boolean;
  busy: boolean;
  /** Why the last move has not reached the server yet. */
  delay?: string;
  /** Small things to show beside the stages. */
  children: ComponentChildren;
}

/** The bar under the map that says what to do now, and holds the controls for it. */
export function Dock({ table, position, move, due, busy, delay, children }: Props) {
  const last = position.last_round || Number(table.rules["max-rounds"]);
  const problem = move.problem ?? delay;
  // The options keep their room between battles, or the map would move under the pointer at each.
  const tall = useStored(finerControls) && hasDice(table.rules);
  const dock = useRef<HTMLElement>(null);
  useKeptFocus(dock, (move.scene?.chosen?.length ?? 0) < 2);
  return (
    <section
      ref={dock}
      class={classes("dock", due && "due", tall && "tall")}
      style={tint(table.palette, table.me)}
      aria-label="Your move"
      aria-busy={busy}
    >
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
        <p class="prompt" role="status" tabindex={-1}>
          {move.prompt}
        </p>
        <p class="detail">
          {problem ? (
            <span class="problem" role="alert">
              {problem}
            </span>
          ) : (
            move.detail
          )}
        </p>
      </div>
      <div class="controls" key={move.stage}>
        {move.controls}
      </div>
    </section>
  );
}
