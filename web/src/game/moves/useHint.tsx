import type { Hint } from "../../api/types";
import type { Scene } from "../../board/scene";
import type { Action } from "../../model/wire";
import { Button, IconButton } from "../../ui/Button";
import { useScoped } from "../../ui/useScoped";
import { useTask } from "../../ui/useTask";
import type { Move, Turn } from "./move";

function sceneOf({ position, you }: Turn, actions: Action[]): Scene {
  const scene: Required<Pick<Scene, "arrows" | "badges" | "chosen">> = { arrows: [], badges: new Map(), chosen: [] };
  for (const action of actions) {
    if ("to" in action) scene.chosen.push(action.to, ...("from" in action ? [action.from] : []));
    if (action.type === "place") scene.badges.set(action.to, { text: `+${action.armies}`, tone: "plain" });
    if (!("from" in action)) continue;
    const ally = action.type === "send" ? action.for : undefined;
    scene.arrows.push({ from: action.from, to: action.to, seat: you.seat, ally, label: action.armies?.toString() });
  }
  return {
    ...scene,
    chosen: [...new Set(scene.chosen)],
    holdings: position,
    follow: scene.chosen,
    closely: actions.length === 1,
  };
}

/** What the strongest bot would do now, and why. accept takes the advice. */
export function useHint(turn: Turn | undefined, accept: (actions: Action[]) => void) {
  const [hint, setHint] = useScoped<Hint | undefined>(turn?.state.version ?? 0, undefined);
  const [busy, run] = useTask();
  if (!turn?.you.hints) return undefined;
  const dismiss = () => setHint(undefined);
  const ask = () => (hint ? dismiss() : run(async () => setHint(await turn.session.api.hint())));
  const follow = () => {
    if (hint) accept(hint.actions);
    dismiss();
  };
  const advice: Move | undefined = hint && {
    prompt: <span class="hint">{hint.reason}</span>,
    detail: undefined,
    controls: (
      <>
        <Button onClick={dismiss}>No, thanks</Button>
        <Button kind="primary" hotkey="y" onClick={follow}>
          Do it
        </Button>
      </>
    ),
    ...(hint.actions.some((action) => "to" in action) && { scene: sceneOf(turn, hint.actions) }),
  };
  const button = <IconButton icon="bulb" label="Hint" hotkey="h" pressed={busy || hint !== undefined} onClick={ask} />;
  return { advice, button, dismiss };
}
