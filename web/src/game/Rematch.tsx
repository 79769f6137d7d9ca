import { remember } from "../memory";
import { go } from "../router";
import { Button } from "../ui/Button";
import { useTask } from "../ui/useTask";
import type { Session } from "./Session";

export function Rematch({ session, offered }: { session: Session; offered: boolean }) {
  const [busy, run] = useTask();
  const accept = async () => {
    const seated = await session.api.rematch();
    remember(seated);
    go("game", seated.id, seated.seat);
  };
  return (
    <Button kind="primary" disabled={busy} onClick={() => run(accept)}>
      {offered ? "Join the rematch" : "Rematch"}
    </Button>
  );
}
