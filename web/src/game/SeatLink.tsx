import { gameApi, Refusal } from "../api/client";
import { remember } from "../memory";
import { link, withoutPunctuation } from "../router";
import { Pending } from "../ui/Pending";
import { useLoad } from "../ui/useLoad";

/** Takes up a seat from its secret link, and removes the secret from the address. */
export function SeatLink({ id, secret }: { id: string; secret: string }) {
  const { error } = useLoad(secret, () => takeUp(id, secret));
  return <Pending error={error} />;
}

async function takeUp(id: string, secret: string): Promise<void> {
  try {
    const { you } = await gameApi(id, secret).state();
    if (!you) throw new Error("This link has lost its secret. Copy the whole of it.");
    remember({ id, secret, seat: you.seat });
    location.replace(link("game", id, you.seat));
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "unauthorized")) throw error;
    if (withoutPunctuation(secret) !== secret) return takeUp(id, withoutPunctuation(secret));
    throw new Error(
      "This link opens no seat. Check that you copied the whole of it. If the seat has been freed or given a new link, ask the host for one.",
      { cause: error },
    );
  }
}
