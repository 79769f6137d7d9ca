import { useRef, useState } from "preact/hooks";
import { coachApi, type Look, type RealBattle, type Study } from "../api/coach";
import { type Action, NOBODY, type Seat } from "../model/wire";
import { useLoad } from "../ui/useLoad";
import { useTask } from "../ui/useTask";
import { history, record } from "./history";

/** While the board is edited, the server is asked only when the edits pause. */
const EDITING_PAUSE_MS = 250;

/** Asks the server what the rules and the coach make of a study, and makes moves in it. */
export function useLook(study: Study, seat: Seat | undefined, isEditing: boolean) {
  const [attempt, setAttempt] = useState(0);
  const keyOf = (of: Study) => JSON.stringify([of, seat, attempt]);
  const key = keyOf(study);
  const { owners, turn } = study.position;
  const begun = turn === NOBODY || owners.includes(turn);
  // The answer to a move is also the look at the study that it leads to.
  const moved = useRef<{ key: string; look: Look }>(undefined);
  const known = moved.current?.key === key ? moved.current.look : undefined;
  const wanted = !known && (begun || !isEditing);
  const asked = useLoad(wanted ? key : undefined, () => coachApi.look(study, seat), isEditing ? EDITING_PAUSE_MS : 0);
  const look = known ?? (wanted && !asked.stale ? asked.value : undefined);
  const lastLook = useRef(look);
  lastLook.current = look ?? (begun ? lastLook.current : undefined);
  const advised = useLoad(look && !isEditing ? key : undefined, () => coachApi.advice(study, seat));
  const [busy, run] = useTask();
  const move = (made: { actions?: Action[]; battle?: RealBattle }) =>
    run(async () => {
      const before = history.get();
      const next = await coachApi.look(study, seat, made);
      if (history.get() !== before) return; // undone or edited meanwhile
      moved.current = { key: keyOf(next.study), look: next };
      record({ study: next.study, events: next.events });
    });
  const answered = look && !isEditing && !advised.stale;
  return {
    key,
    look,
    /** The last look that there was, to show until the next comes. */
    lastLook: lastLook.current,
    error: wanted ? asked.error : undefined,
    advice: answered ? advised.value : undefined,
    adviceError: answered ? advised.error : undefined,
    busy,
    move,
    retry: () => setAttempt(attempt + 1),
  };
}

export type Looking = ReturnType<typeof useLook>;
