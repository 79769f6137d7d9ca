import { useState } from "preact/hooks";
import { Unmet } from "../../home/RulesEditor";
import { Check } from "../../ui/Field";
import { FormDialog } from "../../ui/FormDialog";
import type { Sitting } from "../host/sitting";
import { type Misfit, resize } from "./resize";

/** Asks the host before a change of the number of seats changes the rules. */
export function MisfitDialog({ misfit, onClose, ...sitting }: Sitting & { misfit: Misfit; onClose: () => void }) {
  const { removed, unmet, suited } = misfit;
  const [players] = useState(sitting.state.seats.length + (removed === undefined ? 1 : -1));
  const [keeping, setKeeping] = useState(suited !== undefined);
  return (
    <FormDialog
      title={`These rules do not suit ${players} players`}
      action={keeping ? `Add ${suited} seats` : `${removed === undefined ? "Add" : "Remove"} it and change the rules`}
      dismissal="Cancel"
      danger={!keeping}
      submit={() => resize(sitting, removed, keeping ? suited : 1)}
      onClose={onClose}
    >
      <p>With one seat {removed === undefined ? "more" : "fewer"} the game would have:</p>
      <Unmet sentences={unmet} />
      <p class="muted">The rules come back as soon as the number of seats suits them again.</p>
      {suited && (
        <Check checked={keeping} onChange={setKeeping}>
          Add {suited} seats instead, and keep the rules
        </Check>
      )}
    </FormDialog>
  );
}
