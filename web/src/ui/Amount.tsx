import { clamp } from "../model/list";
import { IconButton } from "./Button";
import { useHotkey } from "./hotkey";

interface Props {
  label: string;
  value: number;
  least: number;
  most: number;
  onChange: (value: number) => void;
}

/** A whole number to type, or to step up and down. */
export function Stepper({ label, value, least, most, onChange }: Props) {
  return (
    <span class="stepper">
      <IconButton icon="minus" label={`${label}: one fewer`} disabled={value <= least} onClick={() => onChange(value - 1)} />
      <input
        inputMode="numeric"
        aria-label={label}
        value={value}
        size={Math.max(2, String(value).length)}
        onFocus={(e) => e.currentTarget.select()}
        onInput={(e) => {
          const typed = Number(e.currentTarget.value || Number.NaN);
          if (Number.isInteger(typed) && typed >= least) onChange(clamp(typed, least, most));
        }}
        onBlur={(e) => {
          e.currentTarget.value = String(value);
        }}
      />
      <IconButton icon="plus" label={`${label}: one more`} disabled={value >= most} onClick={() => onChange(value + 1)} />
    </span>
  );
}

/** The number that the move in hand needs: a stepper with a slider, which the comma and full stop keys also move. */
export function Amount(props: Props) {
  const { label, value, least, most, onChange } = props;
  useHotkey(",", () => onChange(Math.max(least, value - 1)));
  useHotkey(".", () => onChange(Math.min(most, value + 1)));
  return (
    <span class="amount">
      <Stepper {...props} />
      {most > least && (
        <input
          type="range"
          aria-label={label}
          min={least}
          max={most}
          value={value}
          onInput={(e) => onChange(e.currentTarget.valueAsNumber)}
        />
      )}
    </span>
  );
}
