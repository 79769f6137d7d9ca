import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { clamp } from "../model/list";
import { Button, IconButton } from "../ui/Button";
import { Choice } from "../ui/Choice";
import { Slider } from "../ui/Slider";
import type { Reel } from "./Reel";

interface Props {
  reel: Reel;
  cursor: number;
  round: number;
  onSeek: (cursor: number) => void;
  /** A control to stand at the end of the slider. */
  extra: ComponentChildren;
  alert?: ComponentChildren;
  /** What is happening. */
  children: ComponentChildren;
}

/** The controls of a replay. */
export function Scrubber({ reel, cursor, round, onSeek, extra, alert, children }: Props) {
  const [wanted, setWanted] = useState(false);
  const [speed, setSpeed] = useState(1);
  const end = reel.frames.length;
  const playing = wanted && cursor < end;
  useEffect(() => {
    const timer = playing ? setTimeout(() => onSeek(cursor + 1), (reel.frames[cursor - 1]?.moment.ms ?? 0) / speed) : undefined;
    return () => clearTimeout(timer);
  }, [reel, playing, cursor, speed, onSeek]);
  const seek = (to: number) => {
    setWanted(false);
    onSeek(clamp(to, 0, end));
  };
  const toggle = () => {
    if (cursor === end) onSeek(0);
    setWanted(!playing);
  };
  const [start, nextStart] = [reel.startOf(round), reel.startOf(round + 1)];
  return (
    <section class="dock scrubber" aria-label="Replay">
      <div class="stages">
        <span>Round {round}</span>
        <Slider label="Moment in the game" value={cursor} least={0} most={end} onChange={seek} />
        <div class="extras">{extra}</div>
      </div>
      <div class="say">
        <p class="caption" aria-live={playing ? "off" : "polite"}>
          {children}
        </p>
      </div>
      <div class="controls">
        <span class="group">
          <IconButton icon="first" label="Back a round" hotkey="[" disabled={cursor === 0} onClick={() => seek(start)} />
          <IconButton icon="back" label="Back a move" hotkey="," disabled={cursor === 0} onClick={() => seek(cursor - 1)} />
          <IconButton icon="next" label="On a move" hotkey="." disabled={cursor === end} onClick={() => seek(cursor + 1)} />
          <IconButton
            icon="last"
            label="On a round"
            hotkey="]"
            disabled={cursor === end}
            onClick={() => seek(nextStart > cursor ? nextStart : reel.startOf(round + 2))}
          />
        </span>
        <Choice label="Speed" value={speed} options={[1, 4, 16].map((n) => [n, `${n}×`])} onChange={setSpeed} />
        <Button kind="primary" icon={playing ? "pause" : "play"} hotkey="p" onClick={toggle}>
          {playing ? "Pause" : "Play"}
        </Button>
      </div>
      {alert}
    </section>
  );
}
