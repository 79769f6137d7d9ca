import { Button } from "../ui/Button";
import { useTask } from "../ui/useTask";
import type { Session } from "./Session";
import { sitDown } from "./sitDown";

export function Rematch({ session, offered }: { session: Session; offered: boolean }) {
  const [busy, run] = useTask();
  const accept = async () => location.assign(sitDown(await session.api.rematch()));
  return (
    <Button kind="primary" disabled={busy} onClick={() => run(accept)}>
      {offered ? "Join the rematch" : "Rematch"}
    </Button>
  );
}
