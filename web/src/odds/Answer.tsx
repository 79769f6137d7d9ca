import type { ComponentChildren } from "preact";
import { capital } from "../model/words";

interface Props {
  problems: string[];
  error?: Error;
  /** Whether the children answer an earlier question. */
  stale: boolean;
  children: ComponentChildren;
}

/** The panel for a calculator's answer. While anything is wrong with the question, it says that and nothing else. */
export function Answer({ problems: typed, error, stale, children }: Props) {
  const problems = typed.length === 0 && error ? [capital(error.message)] : typed;
  return (
    <div class="panel stack roomy answer" role="status" aria-busy={stale && problems.length === 0}>
      {problems.length === 0
        ? children
        : problems.map((problem) => (
            <p key={problem} class="warning">
              {problem}
            </p>
          ))}
    </div>
  );
}
