import { useMemo, useState } from "preact/hooks";
import { Log } from "../../commentary/Log";
import type { Table } from "../../model/table";
import { Button } from "../../ui/Button";
import { useTask } from "../../ui/useTask";
import type { Session } from "../Session";

const PAGE = 150;

/** The end of a game's log, which can be read further back. */
export function GameLog({ session, table }: { session: Session; table: Table }) {
  const [length, setLength] = useState(PAGE);
  const [busy, run] = useTask();
  const { log } = session.playback;
  const events = useMemo(() => log.slice(-length), [log, length]);
  const more = async () => {
    if (log.length < length + PAGE) await session.loadEarlier();
    setLength(length + PAGE);
  };
  return (
    <Log table={table} events={events}>
      {(log.length > length || session.logStart > 1) && (
        <Button kind="quiet" disabled={busy} onClick={() => run(more)}>
          Show earlier moves
        </Button>
      )}
    </Log>
  );
}
