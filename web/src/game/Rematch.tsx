import { gameApi } from "../api/client";
import type { Seated } from "../api/types";
import { at } from "../model/list";
import { Button } from "../ui/Button";
import { useTask } from "../ui/useTask";
import { isShared, seatsHere, share } from "./device/sharing";
import type { Session } from "./Session";
import { seatLink, sitDown } from "./sitDown";

/** Offers or joins a game's rematch, for one secret or for everybody who shares this device, and returns its address. */
export async function joinRematch(id: string, secret: string | undefined, people: number): Promise<string> {
  const seats: Seated[] = [];
  for (const own of isShared(id) ? seatsHere(id).map((seated) => seated.secret) : [secret]) {
    const seated = await gameApi(id, own).rematch({ lobby: people > 1, wait: true });
    sitDown(seated);
    seats.push(seated);
  }
  if (isShared(id)) share(at(seats, 0).id);
  return seatLink(at(seats, 0));
}

export function Rematch({ session, offered }: { session: Session; offered: boolean }) {
  const [busy, run] = useTask();
  const people = session.latest?.seats.filter((seat) => seat.person).length ?? 1;
  const accept = async () => location.assign(await joinRematch(session.id, session.secret, people));
  return (
    <Button kind="primary" disabled={busy} onClick={() => run(accept)}>
      {offered ? "Join the rematch" : "Rematch"}
    </Button>
  );
}
