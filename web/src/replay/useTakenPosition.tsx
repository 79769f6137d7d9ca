import { useState } from "preact/hooks";
import { putOnTheBoard } from "../analysis/history";
import { PlayOn } from "../analysis/PlayOn";
import { SaveFile } from "../analysis/Share";
import type { Look } from "../api/coach";
import type { Catalogue, Replay } from "../api/types";
import type { Palette, Seat } from "../model/wire";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { useTask } from "../ui/useTask";
import type { RecordSource } from "./source";

/** The ways to take a moment out of a replay, each by its step, and the dialog that is open for one. */
export function useTakenPosition(
  source: RecordSource,
  replay: Replay,
  catalogue: Catalogue,
  palette: Palette,
  onTake: (step: number) => void,
) {
  const [taken, setTaken] = useState<{ look: Look; playing?: Seat }>();
  const [busy, run] = useTask();
  const take = (step: number, use: (look: Look) => void) => {
    onTake(step);
    run(() => source.position(step).then(use));
  };
  const analyse = (look: Look) => location.assign(putOnTheBoard(look.study));
  const close = () => setTaken(undefined);
  const bots = replay.seats.map(({ strategy }) =>
    catalogue.strategies.some(({ name }) => name === strategy.split(":")[0]) ? strategy : undefined,
  );

  const dialog = ({ look, playing }: NonNullable<typeof taken>) => {
    const { you, position } = look;
    if (playing !== undefined)
      return <PlayOn {...{ palette, look, bots }} title="Try it again from here" seat={playing} onClose={close} />;
    return (
      <Dialog title={`This position, in round ${position.round}`} onClose={close}>
        {position.phase === "orders" && <p>It is the start of the round, before any orders.</p>}
        <div class="stack">
          <Button kind="primary" icon="bulb" onClick={() => analyse(look)}>
            Open on the analysis board
          </Button>
          {you && (
            <Button icon="bot" onClick={() => setTaken({ look, playing: you.seat })}>
              Try it again from here
            </Button>
          )}
          <SaveFile look={look} />
        </div>
      </Dialog>
    );
  };
  return {
    busy,
    offer: (step: number) => take(step, (look) => setTaken({ look })),
    analyse: (step: number) => take(step, analyse),
    tryAgain: (step: number, seat: Seat) => take(step, (look) => setTaken({ look, playing: seat })),
    dialog: taken && dialog(taken),
  };
}
