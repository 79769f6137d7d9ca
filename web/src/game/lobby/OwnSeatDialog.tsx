import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { GameApi } from "../../api/client";
import { myName } from "../../memory";
import { at } from "../../model/list";
import type { Seat } from "../../model/wire";
import { Choice } from "../../ui/Choice";
import { Field } from "../../ui/Field";
import { FormDialog } from "../../ui/FormDialog";
import { Mark } from "../../ui/Mark";
import type { Sitting } from "../host/sitting";

interface Props extends Sitting {
  seat: Seat;
  /** Of that seat: the viewer's, or that of somebody who shares the device. */
  api: GameApi;
  onClose: () => void;
}

/** A person's name and colour. */
export function OwnSeatDialog({ catalogue, state, table, seat, api: { manage }, onClose }: Props) {
  const mine = at(state.seats, seat);
  const [name, setName] = useState(mine.name);
  const [colour, setColour] = useState(mine.colour);
  const taken = state.seats.flatMap((other, i) =>
    i !== seat && other.person && (other.joined || other.reserved) ? [other.colour] : [],
  );
  const submit = async () => {
    if (name !== mine.name) await manage({ type: "rename", name });
    if (name !== mine.name && seat === table.me) myName.set(name);
    if (colour !== mine.colour) await manage({ type: "colour", colour });
  };
  return (
    <FormDialog title="Name and colour" action="Save" submit={submit} onClose={onClose}>
      <Field label="Name">
        <input required value={name} maxLength={catalogue.limits.name} onInput={(e) => setName(e.currentTarget.value)} />
      </Field>
      <div class="colours">
        <Choice
          look="tiles"
          label="Colour"
          value={colour}
          options={catalogue.colours
            .map((label, i): [number, ComponentChildren] => [
              i,
              <span key={label}>
                <Mark palette={catalogue.palette} seat={i} />
                {label}
              </span>,
            ])
            .filter(([i]) => !taken.includes(i))}
          onChange={setColour}
        />
      </div>
    </FormDialog>
  );
}
