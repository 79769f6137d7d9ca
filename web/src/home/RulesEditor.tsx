import { api } from "../api/client";
import type { FormField } from "../api/types";
import { useRulesForm } from "../model/useRulesForm";
import type { Rules } from "../model/wire";
import { capital } from "../model/words";
import { Field, Select } from "../ui/Field";

interface Props {
  /** The rules wanted. Those that do not suit the others are kept and named, but not played. */
  rules: Rules;
  players: number;
  onChange: (rules: Rules) => void;
}

/** Every option of the rules that bears on the game in hand, as the server describes it. */
export function RulesEditor({ rules, players, onChange }: Props) {
  const { value: form, error, stale } = useRulesForm(players, rules);
  return (
    <div class="fields" aria-busy={stale}>
      {error && <p class="warning">{capital(error.message)}</p>}
      <Unmet sentences={form?.unmet} />
      {form?.fields.map((field) => (
        <OptionField
          key={field.name}
          field={field}
          wanted={rules[field.name]}
          onChange={(value) => onChange({ ...rules, [field.name]: value })}
        />
      ))}
    </div>
  );
}

/** Returns the rules that will be played for those wanted. If a field cannot be read, it goes to that field and fails with its words. */
export async function playedRules(players: number, wanted: Rules): Promise<Rules> {
  const { rules, fields } = await api.rulesForm(players, wanted);
  const unread = fields.find((field) => field.problem);
  if (!unread) return rules;
  const [input] = document.getElementsByName(unread.name);
  input?.closest("details")?.setAttribute("open", "");
  input?.scrollIntoView({ block: "center" });
  input?.focus();
  throw new Error(unread.problem);
}

/** Says which of the rules wanted will not be played, and why. */
export function Unmet({ sentences }: { sentences?: string[] }) {
  return sentences ? (
    <div class="warning unmet" role="status">
      {sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </div>
  ) : null;
}

interface OptionProps {
  field: FormField;
  wanted?: string;
  onChange: (value: string) => void;
}

/** The control for one option. It shows what is wanted at once, if that is allowed, without waiting for the server. */
export function OptionField({ field, wanted, onChange }: OptionProps) {
  const { name, label, values, number, problem } = field;
  const chosen = values.find(({ value }) => value === wanted) ?? values.find(({ value }) => value === field.value);
  return (
    <Field label={label} help={problem ?? chosen?.help ?? field.help}>
      {number ? (
        <input
          // A number input would pass on what it cannot read as nothing, which is the default.
          inputMode="numeric"
          name={name}
          value={wanted === "none" ? "" : (wanted ?? "")}
          placeholder={capital(number.default)}
          aria-invalid={problem !== undefined}
          onInput={(e) => onChange(e.currentTarget.value)}
        />
      ) : (
        <Select value={chosen?.value ?? ""} options={values.map((v) => [v.value, v.label])} onChange={onChange} />
      )}
    </Field>
  );
}
