import type { Catalogue } from "../../api/types";
import { botOptions } from "../../model/players";
import type { Spec } from "../../model/strategy";
import { capital } from "../../model/words";
import { Field, Select } from "../../ui/Field";

/** A strategy and its parameters. It belongs in a form, which checks their ranges. */
export function BotPicker({ catalogue, spec, onChange }: { catalogue: Catalogue; spec: Spec; onChange: (spec: Spec) => void }) {
  const strategy = catalogue.strategies.find(({ name }) => name === spec.name);
  return (
    <>
      <Field label="Bot" help={capital(strategy?.help ?? "")}>
        <Select
          value={spec.name}
          options={botOptions(catalogue.strategies)}
          onChange={(name) => onChange({ name, parameters: {} })}
        />
      </Field>
      {strategy && strategy.parameters.length > 0 && (
        <div class="fields">
          {strategy.parameters.map(({ name, help, least, most, whole, default: usual }) => (
            <Field key={name} label={capital(name)} help={capital(help)}>
              <input
                type="number"
                min={least}
                max={most}
                step={whole ? 1 : "any"}
                placeholder={String(usual)}
                value={spec.parameters[name] ?? ""}
                onInput={(e) => onChange({ ...spec, parameters: { ...spec.parameters, [name]: e.currentTarget.value } })}
              />
            </Field>
          ))}
        </div>
      )}
    </>
  );
}
