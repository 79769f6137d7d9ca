import type { ComponentChildren } from "preact";

export function Field({ label, help, children }: { label: string; help?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
    <label class="field">
      <span>{label}</span>
      {children}
      {help && <small>{help}</small>}
    </label>
  );
}

export function Check({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange: (is: boolean) => void;
  children: ComponentChildren;
}) {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(e) => onChange(e.currentTarget.checked)} />
      <span>{children}</span>
    </label>
  );
}

interface SelectProps<T> {
  /** Needed unless it stands in a Field. */
  label?: string;
  value: T;
  options: [value: T, label: string][];
  onChange: (value: T) => void;
}

export function Select<T>({ label, value, options, onChange }: SelectProps<T>) {
  const choose = (index: number) => options[index] && onChange(options[index][0]);
  return (
    <select aria-label={label} value={String(value)} onChange={(e) => choose(e.currentTarget.selectedIndex)}>
      {options.map(([option, text]) => (
        <option key={String(option)} value={String(option)}>
          {text}
        </option>
      ))}
    </select>
  );
}
