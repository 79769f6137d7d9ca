import { rangeFor } from "../../model/choices";
import { placeName } from "../../model/table";
import { Amount } from "../../ui/Amount";
import { Button } from "../../ui/Button";
import type { Move, Turn } from "./move";
import { transferScene } from "./transfer";
import { useWork } from "./work";

/** Choosing how many armies move into a territory just taken. */
export function useOccupying(turn: Turn | undefined): Move | undefined {
  const battle = turn?.position.phase === "occupy" ? turn.position.battle : undefined;
  const { min: least = 0, max: most = 0 } = (turn && rangeFor(turn.you, "occupy", "armies")) ?? {};
  const [moved, setMoved] = useWork(turn, "occupying", most);
  if (!turn || !battle) return undefined;
  const { from, to } = battle;
  const confirm = () => turn.play({ type: "occupy", armies: moved });
  return {
    stage: "Attack",
    prompt: `${placeName(turn.table, to)} is yours. How many move in?`,
    detail: `From ${least} to ${most}. The rest stay in ${placeName(turn.table, from)}.`,
    scene: { ...transferScene(turn, from, to, moved), spotlight: [from, to], choices: [to] },
    pick: (t, gesture) => t === to && gesture !== "again" && confirm(),
    sentBy: to,
    controls: (
      <>
        <Amount
          label="Armies to move in"
          value={moved}
          least={least}
          most={most}
          onChange={setMoved}
          onProblem={turn.onProblem}
          onEnter={confirm}
        />
        <Button kind="primary" hotkey="c" disabled={turn.problem !== undefined} onClick={confirm}>
          Move in
        </Button>
      </>
    ),
  };
}
