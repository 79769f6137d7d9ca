import type { Plan } from "../api/coach";
import { percent } from "../model/words";

/** A plan in words, step by step. */
export function PlanSteps({ plan: { steps, success } }: { plan: Plan }) {
  return (
    <div class="steps">
      <ol class="lessons">
        {steps.map((step, n) => (
          <li key={n}>{step}</li>
        ))}
      </ol>
      {success < 1 && <small>The chance that every attack wins is {percent(success)}.</small>}
    </div>
  );
}
