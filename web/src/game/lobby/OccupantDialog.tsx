import { useState } from "preact/hooks";
import { at } from "../../model/list";
import { STAND_IN } from "../../model/players";
import { readSpec, writeSpec } from "../../model/strategy";
import type { Seat } from "../../model/wire";
import { Field, Select } from "../../ui/Field";
import { FormDialog } from "../../ui/FormDialog";
import { seatHere } from "../device/sharing";
import { BotPicker } from "../host/BotPicker";
import type { Sitting } from "../host/sitting";

type Use = "free" | "here" | "bot" | "none";

interface Props extends Sitting {
  seat: Seat;
  onRemove: () => Promise<void>;
  onClose: () => void;
}

/** The host's choice of who has a seat, before the start. */
export function OccupantDialog({ session, catalogue, state, seat, onRemove, onClose }: Props) {
  const { name, player, person, joined, reserved } = at(state.seats, seat);
  const held = person && (joined || reserved);
  const [use, setUse] = useState<Use>(held ? "free" : "bot");
  const [spec, setSpec] = useState(readSpec(person ? STAND_IN : player));
  const [companion, setCompanion] = useState("");
  const uses: [Use, string][] = [
    ["free", "A friend, by invitation"],
    ["here", "Someone on this device"],
    ["bot", "A bot"],
  ];
  if (state.seats.length > catalogue.limits.least_players) uses.push(["none", "Nobody: remove the seat"]);
  const submit = async () => {
    if (use === "none") return onRemove();
    await session.api.manage(use === "bot" ? { type: "bot", seat, player: writeSpec(spec) } : { type: "free", seat });
    if (use === "here") await seatHere(state.id, state.you?.invite ?? "", seat, companion);
  };
  return (
    <FormDialog
      title={`Seat ${seat + 1}`}
      action={held ? `Unseat ${name}` : "Save"}
      danger={held}
      submit={submit}
      onClose={onClose}
    >
      <Field label="Who gets it">
        <Select value={use} options={uses} onChange={setUse} />
      </Field>
      {use === "bot" && <BotPicker catalogue={catalogue} spec={spec} onChange={setSpec} />}
      {use === "here" && (
        <Field label="Their name">
          <input
            value={companion}
            maxLength={catalogue.limits.name}
            placeholder="Optional"
            onInput={(e) => setCompanion(e.currentTarget.value)}
          />
        </Field>
      )}
      {held && <p>{name} loses this seat, and can take a free one by the invitation.</p>}
    </FormDialog>
  );
}
