import type { Catalogue } from "../api/types";
import { applies, meaning, optionLabel, valueLabel, valuesFor } from "../model/options";
import type { Rules } from "../model/wire";
import { capital } from "../model/words";
import { Field, Select } from "../ui/Field";

interface Props {
  options: Catalogue["options"];
  rules: Rules;
  players: number;
  onChange: (rules: Rules) => void;
}

/** Every option of the rules that bears on the game in hand. */
export function RulesEditor({ options, rules, players, onChange }: Props) {
  const set = (name: string, value: string) => onChange({ ...rules, ...(name === "mode" && { combat: "" }), [name]: value });
  return (
    <div class="fields">
      {options
        .filter(({ name }) => applies(name, rules, players))
        .map(({ name, help, values }) => {
          const offered = valuesFor(name, values, rules);
          const value = rules[name] || (offered[0] ?? "");
          return (
            <Field key={name} label={optionLabel(name)} help={meaning(value) ?? `${capital(help)}.`}>
              {offered.length > 0 ? (
                <Select value={value} options={offered.map((v) => [v, valueLabel(v)])} onChange={(v) => set(name, v)} />
              ) : (
                <input
                  type="number"
                  name={name}
                  min={1}
                  value={value}
                  placeholder={name === "max-rounds" ? "None" : "1"}
                  onInput={(e) => set(name, e.currentTarget.value)}
                />
              )}
            </Field>
          );
        })}
    </div>
  );
}
