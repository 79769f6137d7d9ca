import type { InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { capital } from "../model/words";
import { Field } from "../ui/Field";

interface Props {
  label: string;
  button: string;
  kind: "mail" | "code" | "link";
  onSubmit: (text: string) => Promise<unknown>;
}

const INPUTS: Record<Props["kind"], InputHTMLAttributes<HTMLInputElement>> = {
  mail: { type: "email", autocomplete: "email" },
  code: { inputMode: "numeric", autocomplete: "one-time-code" },
  link: { inputMode: "url", autocomplete: "off" },
};

/** One field and its button. A refusal is shown beneath, where a dialog cannot cover it. */
export function AskForm({ label, button, kind, onSubmit }: Props) {
  const [text, setText] = useState("");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const submit = (e: Event) => {
    e.preventDefault();
    setBusy(true);
    setProblem("");
    onSubmit(text.trim())
      .catch((error: Error) => setProblem(capital(error.message)))
      .finally(() => setBusy(false));
  };
  return (
    <form class="ask" onSubmit={submit}>
      <Field label={label}>
        <input {...INPUTS[kind]} required value={text} onInput={(e) => setText(e.currentTarget.value)} />
      </Field>
      <button type="submit" class="button" disabled={busy}>
        {button}
      </button>
      {problem && (
        <p class="warning" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
