import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  value: T;
  options: [value: T, label: ComponentChildren][];
  onChange: (value: T) => void;
  look?: "segments" | "tiles";
}

/** One of a few options, side by side. */
export function Choice<T>({ label, value, options, onChange, look = "segments" }: Props<T>) {
  const group = useId();
  return (
    <div class={look} role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={String(option)}>
          <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}
