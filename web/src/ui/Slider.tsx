import { useRef } from "preact/hooks";
import { clamp } from "../model/list";
import { useFingerDrags } from "./useFingerDrags";

/** The width of the browsers' thumbs, in pixels. Half of it is lost to each end of the track. */
const THUMB = 16;

/** What every control for a whole number takes. */
export interface NumberProps {
  label: string;
  value: number;
  least: number;
  most: number;
  onChange: (value: number) => void;
}

interface Props extends NumberProps {
  onKeyDown?: (e: KeyboardEvent) => void;
}

/** A whole number to slide. */
export function Slider({ label, value, least, most, onChange, onKeyDown }: Props) {
  const input = useRef<HTMLInputElement>(null);
  // A drag that is kept from the browser no longer moves its thumb.
  useFingerDrags(input, "sideways", ({ clientX, target }) => {
    const { left, width } = (target as Element).getBoundingClientRect();
    const along = clamp((clientX - left - THUMB / 2) / (width - THUMB), 0, 1);
    onChange(least + Math.round(along * (most - least)));
  });
  return (
    <input
      ref={input}
      type="range"
      aria-label={label}
      min={least}
      max={most}
      value={value}
      onInput={(e) => onChange(e.currentTarget.valueAsNumber)}
      onKeyDown={onKeyDown}
    />
  );
}
