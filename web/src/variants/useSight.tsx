import { useMemo, useState } from "preact/hooks";
import type { Replay } from "../api/types";
import { hasFog } from "../model/table";
import { NOBODY, type Seat } from "../model/wire";
import { Reel } from "../replay/Reel";
import { Select } from "../ui/Field";
import { useLoad } from "../ui/useLoad";

/** Loads the same replay as one seat saw it. */
type SightLoader = (seat: Seat) => Promise<Replay>;

/** A replay's reel and cursor, and under fog the control that shows it through one seat's eyes from the same step. */
export function useSight(whole: Replay, load: SightLoader, firstStep = 0) {
  const [seat, choose] = useState(NOBODY);
  const { value, error } = useLoad(seat === NOBODY ? undefined : String(seat), () => load(seat));
  const replay = (seat !== NOBODY && value) || whole;
  const wholeReel = useMemo(() => new Reel(whole), [whole]);
  const reel = useMemo(() => (replay === whole ? wholeReel : new Reel(replay)), [replay, wholeReel]);
  const [place, setPlace] = useState(() => ({ reel, cursor: reel.afterStep(firstStep) }));
  const cursorOn = (other: Reel) =>
    other === place.reel ? place.cursor : place.cursor && other.afterStep(place.reel.frames[place.cursor - 1]?.step ?? 0);
  const control = hasFog(whole.rules) && (
    <div class="sight">
      <Select
        label="Whose sight"
        value={seat}
        options={[[NOBODY, "Show everything"], ...whole.seats.map(({ name }, s): [Seat, string] => [s, `What ${name} saw`])]}
        onChange={choose}
      />
      {error && <p class="warning">{error.message}</p>}
    </div>
  );
  return {
    replay,
    reel,
    cursor: cursorOn(reel),
    setCursor: (cursor: number) => setPlace({ reel, cursor }),
    /** The board with nothing hidden. */
    truth: wholeReel.holdings(cursorOn(wholeReel)),
    control,
  };
}
