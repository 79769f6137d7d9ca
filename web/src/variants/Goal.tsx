import type { Progress, Standing } from "../api/types";
import { usePointing } from "../board/usePointing";
import { landsOf, type Table, tint } from "../model/table";
import type { Position, Territory } from "../model/wire";
import { capital } from "../model/words";
import { Icon } from "../ui/Icon";
import { captain } from "./teams";

/** The custom property by which style sheets draw how far a goal has come. */
export const progressStyle = (goal: Progress | undefined): Record<string, string> =>
  goal ? { "--progress": `${Math.min(100, (100 * goal.have) / goal.need)}%` } : {};

/** How near a side is to the goal, for its line of the standings. */
export function GoalFigure({ standing: { goal, mission } }: { standing: Standing }) {
  if (!goal) return null;
  const words = `${mission ? capital(mission) : "Towards the goal"}: ${goal.have} of ${goal.need}`;
  return (
    <span class="goal-figure" role="img" aria-label={words} title={words}>
      <Icon name="flag" />
      {goal.have}/{goal.need}
    </span>
  );
}

interface Props {
  table: Table;
  position: Position;
  standings: Standing[];
  onPoint: (territories: Territory[] | undefined) => void;
}

/** Returns the goal in words, with the territories that it names. */
function goalOf({ table, position, standings }: Props): { words: string; lands: Territory[] } | undefined {
  const { goal, share } = table.rules;
  const need = standings.find((standing) => standing.goal)?.goal?.need;
  if (goal === "capitals") return { words: "Hold every capital", lands: position.capitals?.filter((t) => t >= 0) ?? [] };
  if (goal === "share") return { words: need ? `Hold ${need} territories (${share}%)` : `Hold ${share}% of the land`, lands: [] };
  if (goal !== "missions") return undefined;
  const named = position.seats[table.me]?.mission?.continents ?? [];
  return {
    words: capital(standings[table.me]?.mission ?? "carry out a secret mission"),
    lands: named.flatMap((continent) => landsOf(table, continent)),
  };
}

/** What wins the game, and how near the viewer is. Pointing at it lights the territories that it names. */
export function Goal(props: Props) {
  const { table, standings, onPoint } = props;
  const pointingAt = usePointing(onPoint);
  const told = goalOf(props);
  if (!told) return null;
  const { goal, mission } = standings[table.me] ?? {};
  const style = { ...tint(table.palette, captain(table, table.me)), ...progressStyle(goal) };
  const content = (
    <>
      <small>{mission ? "Your mission" : "To win"}</small>
      <b>{told.words}</b>
      {goal && (
        <span>
          {goal.have} of {goal.need}
        </span>
      )}
    </>
  );
  return told.lands.length === 0 ? (
    <p class="goal" style={style}>
      {content}
    </p>
  ) : (
    <button type="button" class="goal" style={style} {...pointingAt(told.lands)}>
      {content}
    </button>
  );
}
