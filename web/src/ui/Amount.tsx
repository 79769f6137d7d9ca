import { useLayoutEffect, useState } from "preact/hooks";
import { IconButton } from "./Button";
import { useHotkey } from "./hotkey";
import { type NumberProps, Slider } from "./Slider";
import { readWhole } from "./typed";

interface Props extends NumberProps {
  /** Told what is wrong while the field shows something else than the value, and then told undefined. */
  onProblem?: (problem: string | undefined) => void;
  onEnter?: () => void;
}

/** Keeps what is typed as it is typed, and passes on only numbers that are allowed. */
function useTyping({ value, least, most, onChange, onProblem, onEnter }: Props) {
  const [typed, setTyped] = useState<{ text: string; over: number }>();
  if (typed && typed.over !== value) setTyped(undefined);
  const text = typed?.over === value ? typed.text : String(value);
  const read = readWhole(text, least, most);
  const problem = typeof read === "string" ? read : undefined;
  useLayoutEffect(() => {
    if (!problem) return;
    onProblem?.(problem);
    return () => onProblem?.(undefined);
  }, [problem]);
  return {
    text,
    problem,
    type(text: string) {
      const n = readWhole(text, least, most);
      setTyped({ text, over: typeof n === "number" ? n : value });
      if (typeof n === "number") onChange(n);
    },
    set(n: number) {
      setTyped(undefined);
      onChange(Math.max(least, Math.min(most, n)));
    },
    // With nobody to say what is wrong, the field goes back to the value in use.
    leave: () => (problem && onProblem) || setTyped(undefined),
    onKeyDown(e: KeyboardEvent) {
      if (e.key !== "Enter" || !onEnter) return;
      e.preventDefault();
      if (!problem && !e.repeat) onEnter();
    },
  };
}

function Steps({ label, value, least, most, onEnter, typing }: Props & { typing: ReturnType<typeof useTyping> }) {
  return (
    <span class="stepper">
      <IconButton icon="minus" label={`${label}: one fewer`} disabled={value <= least} onClick={() => typing.set(value - 1)} />
      <input
        inputMode="numeric"
        aria-label={label}
        aria-invalid={typing.problem !== undefined}
        value={typing.text}
        size={Math.max(2, typing.text.length)}
        onFocus={(e) => e.currentTarget.select()}
        // In a move's field a letter is the key of a button, also while that button is disabled.
        onBeforeInput={(e) => onEnter && /^[a-z]$/i.test(e.data ?? "") && e.preventDefault()}
        onInput={(e) => typing.type(e.currentTarget.value)}
        onKeyDown={typing.onKeyDown}
        onBlur={typing.leave}
      />
      <IconButton icon="plus" label={`${label}: one more`} disabled={value >= most} onClick={() => typing.set(value + 1)} />
    </span>
  );
}

/** A whole number to type, or to step up and down. */
export function Stepper(props: Props) {
  return <Steps {...props} typing={useTyping(props)} />;
}

/** The number that the move in hand needs: a stepper with a slider, which the comma and full stop keys also move. */
export function Amount(props: Props) {
  const { label, value, least, most } = props;
  const typing = useTyping(props);
  useHotkey(",", () => typing.set(value - 1));
  useHotkey(".", () => typing.set(value + 1));
  return (
    <span class="amount">
      <Steps {...props} typing={typing} />
      {most > least && <Slider {...{ label, value, least, most }} onChange={typing.set} onKeyDown={typing.onKeyDown} />}
    </span>
  );
}
