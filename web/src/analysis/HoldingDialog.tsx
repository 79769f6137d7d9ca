import { useState } from "preact/hooks";
import { placeName, seatName, type Table } from "../model/table";
import { NEUTRAL, NOBODY, type Seat, type Territory } from "../model/wire";
import { Stepper } from "../ui/Amount";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field, Select } from "../ui/Field";

const MOST_ARMIES = 99_999;

interface Props {
  table: Table;
  territory: Territory;
  owner: Seat;
  armies: number;
  onEnter: (owner: Seat, armies: number) => void;
  onClose: () => void;
}

/** Enters what the keypad has no key for. */
export function HoldingDialog({ table, territory, onEnter, onClose, ...given }: Props) {
  const [owner, setOwner] = useState(given.owner);
  const [armies, setArmies] = useState(given.armies || 1);
  const [problem, setProblem] = useState<string>();
  const enter = (holder: Seat) => {
    onEnter(holder, armies);
    onClose();
  };
  return (
    <Dialog title={placeName(table, territory)} onClose={onClose}>
      <div class="row bottom">
        <Field label="Owner">
          <Select
            value={owner}
            options={[...table.names.keys(), NEUTRAL].map((s) => [s, seatName(table, s)])}
            onChange={setOwner}
          />
        </Field>
        <Stepper
          label="Armies"
          value={armies}
          least={1}
          most={MOST_ARMIES}
          onChange={setArmies}
          onProblem={setProblem}
          onEnter={() => enter(owner)}
        />
      </div>
      {problem && (
        <p class="warning" role="alert">
          {problem}
        </p>
      )}
      <footer>
        <Button onClick={() => enter(NOBODY)}>Leave it empty</Button>
        <Button kind="primary" disabled={problem !== undefined} onClick={() => enter(owner)}>
          Enter
        </Button>
      </footer>
    </Dialog>
  );
}
