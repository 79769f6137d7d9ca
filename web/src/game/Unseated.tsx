import { useEffect } from "preact/hooks";
import { link } from "../router";
import { Button } from "../ui/Button";

/** Says that this browser's secret no longer opens a seat. With an invitation in hand, it goes straight on to that. */
export function Unseated({ invited, onForget }: { invited: boolean; onForget: () => void }) {
  useEffect(() => (invited ? onForget() : undefined), []);
  return (
    <main class="centred">
      <div class="panel notice" role="alert">
        <h1>This is no longer your seat</h1>
        <p>It has been freed, or given a new link. If you still mean to play, ask the host for a link.</p>
        <div class="row">
          <Button kind="primary" onClick={onForget}>
            Watch the game
          </Button>
          <a class="button" href={link()}>
            Go to the start
          </a>
        </div>
      </div>
    </main>
  );
}
