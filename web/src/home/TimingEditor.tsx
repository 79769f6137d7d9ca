import type { Timing } from "../api/manage";
import { at } from "../model/list";
import { duration } from "../model/words";
import { Choice } from "../ui/Choice";
import { Select } from "../ui/Field";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];

/** The seconds that a turn may be given, by the kind of game. The second of each is its default. */
const TIMES = {
  none: [0, 0],
  live: [MINUTE, 2 * MINUTE, 3 * MINUTE, 5 * MINUTE, 10 * MINUTE],
  post: [12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, HOUR, 4 * HOUR],
};

type Kind = keyof typeof TIMES;

const KINDS: [Kind, string][] = [
  ["none", "No limit"],
  ["live", "Live"],
  ["post", "By post"],
];

const BANKS: Record<Kind, number[]> = {
  none: [0],
  live: [0, 5 * MINUTE, 10 * MINUTE, 20 * MINUTE, HOUR],
  post: [0, DAY, 3 * DAY, 7 * DAY, 14 * DAY],
};

const including = (offered: number[], chosen: number) => [...new Set([...offered, chosen])].sort((a, b) => a - b);

/** The time for each turn, and the bank for turns that take longer. */
export function TimingEditor({ timing, onChange }: { timing: Timing; onChange: (timing: Timing) => void }) {
  const { turn_seconds: turn, bank_seconds: bank } = timing;
  const kind: Kind = turn === 0 ? "none" : turn < HOUR ? "live" : "post";
  return (
    <>
      <div class="row">
        <Choice<Kind>
          label="Time for each turn"
          value={kind}
          options={KINDS}
          onChange={(next) => onChange({ turn_seconds: at(TIMES[next], 1), bank_seconds: 0 })}
        />
        {turn > 0 && (
          <>
            <Select
              label="How long"
              value={turn}
              options={including(TIMES[kind], turn).map((s) => [s, duration(s)])}
              onChange={(turn_seconds) => onChange({ ...timing, turn_seconds })}
            />
            <Select
              label="Time bank"
              value={bank}
              options={including(BANKS[kind], bank).map((s) => [s, s === 0 ? "No time bank" : `A bank of ${duration(s)}`])}
              onChange={(bank_seconds) => onChange({ ...timing, bank_seconds })}
            />
          </>
        )}
      </div>
      {turn > 0 && (
        <small class="muted">
          {bank > 0 && "A longer turn draws on your bank, which must last the game. "}A stand-in finishes a missed turn. After two
          in a row, a bot plays until you are back.
        </small>
      )}
    </>
  );
}
