import { planOnTheMap } from "../analysis/plan";
import type { Highlight } from "../api/coach";
import { hasFog, seatName, type Table, tint } from "../model/table";
import { percent } from "../model/words";
import { Button, IconButton } from "../ui/Button";
import { Choice } from "../ui/Choice";
import { Mark } from "../ui/Mark";
import { useScoped } from "../ui/useScoped";
import { points } from "./course";

interface Ways {
  busy: boolean;
  onAnalyse: () => void;
  onTryAgain: () => void;
  onClose: () => void;
}

/** A reviewed turn on the map, as it was played or as it could have been, and the dock that explains it. */
export function useLesson(table: Table, highlight: Highlight | undefined, { busy, onAnalyse, onTryAgain, onClose }: Ways) {
  const [wantsBetter, setBetter] = useScoped(`${highlight?.turn}:${highlight?.reason}`, true);
  if (!highlight) return undefined;
  const { position, round, seat, loss, gain, played, better, reason } = highlight;
  const plan = wantsBetter ? better : undefined;
  const scene = planOnTheMap(table, position, seat, plan?.actions ?? played);
  const basis = hasFog(table.rules) ? ", going by what could be seen; the chart sees all" : "";
  const dock = (
    <section class="dock lesson due" style={tint(table.palette, seat)} aria-label="The coach's word on this turn">
      <div class="stages">
        <Mark palette={table.palette} seat={seat} />
        <span>Round {round}</span>
        <span class="name">{seatName(table, seat)}</span>
        <b class={better ? "bad" : "good"}>{points(better ? -loss : gain)} points</b>
        <span class="extras">
          <Button icon="bulb" disabled={busy} onClick={onAnalyse}>
            Analyse
          </Button>
          <IconButton icon="close" label="Back to the replay" hotkey="Escape" onClick={onClose} />
        </span>
      </div>
      <div class="say" role="status">
        <p class="hint">{reason}</p>
        <p class="detail">
          {plan
            ? `The map shows the better plan, which wins ${percent(plan.chance)} of games${basis}.`
            : "The map shows what was played."}
        </p>
      </div>
      <div class="controls">
        {better && (
          <Choice
            label="Which turn is shown"
            value={wantsBetter}
            options={[
              [false, "Played"],
              [true, "Better"],
            ]}
            onChange={setBetter}
          />
        )}
        <Button kind="primary" disabled={busy} onClick={onTryAgain}>
          Try it again from here
        </Button>
      </div>
    </section>
  );
  return { scene, dock };
}
