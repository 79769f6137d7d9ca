// What the dock says while the orders cannot be edited.
import type { Scene } from "../../board/scene";
import { list } from "../../model/words";
import { Button } from "../../ui/Button";
import { adviceInWords } from "../moves/advice";
import type { Move, Turn } from "../moves/move";
import type { Draft } from "./useDraft";

export function closed({ table, position, you }: Turn, draft: Draft, scene: Scene): Move {
  if (draft.setAside) {
    return {
      stage: "March",
      prompt: draft.setAside.why,
      detail: `The map shows what is ${draft.sealed ? "sealed" : "saved"}. ${adviceInWords(table, draft.setAside.orders, "yours from here would ")}`,
      scene,
      controls: (
        <>
          <Button onClick={() => draft.settle(true)}>Use mine</Button>
          <Button kind="primary" onClick={() => draft.settle(false)}>
            Keep these
          </Button>
        </>
      ),
    };
  }
  if (draft.sealing) return { stage: "Seal", prompt: "Sealing your orders…", scene };
  const due = table.names.filter((_, seat) => seat !== you.seat && !position.seats[seat]?.out && !position.seats[seat]?.sealed);
  return {
    stage: "Seal",
    prompt: due.length > 0 ? `Sealed. Waiting for ${list(due)}.` : "Sealed.",
    detail: "You can change your orders until the last player seals.",
    scene,
    controls: (
      <Button hotkey="u" onClick={draft.unseal}>
        Edit orders
      </Button>
    ),
  };
}
