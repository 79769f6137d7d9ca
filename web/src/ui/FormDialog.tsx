import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { capital } from "../model/words";
import { Button } from "./Button";
import { classes } from "./classes";
import { Dialog } from "./Dialog";
import { useTask } from "./useTask";

interface Props {
  title: string;
  /** The label of the button that sends it. */
  action: string;
  danger?: boolean;
  /** The label of a button that only closes it. */
  dismissal?: string;
  submit: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** A dialog that sends something. It closes once that has worked, and otherwise says why and keeps what was entered. */
export function FormDialog({ title, action, danger, dismissal, submit, onClose, children }: Props) {
  const [busy, run] = useTask();
  const [problem, setProblem] = useState<string>();
  const send = (e: Event) => {
    e.preventDefault();
    run(() => submit().then(onClose, (error: Error) => setProblem(error.message)));
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="form-dialog" onSubmit={send}>
        {children}
        <footer>
          {problem && (
            <p class="warning" role="alert">
              {capital(problem)}
            </p>
          )}
          {dismissal && <Button onClick={onClose}>{dismissal}</Button>}
          <button type="submit" class={classes("button", danger ? "danger" : "primary")} disabled={busy}>
            {action}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
