import { gameApi } from "../api/client";
import { remember } from "../memory";
import { link } from "../router";
import { Pending } from "../ui/Pending";
import { useLoad } from "../ui/useLoad";

/** Takes up a seat from its secret link, and removes the secret from the address. */
export function SeatLink({ id, secret }: { id: string; secret: string }) {
  const { error } = useLoad(secret, async () => {
    const { you } = await gameApi(id, secret).state();
    if (!you) throw new Error("This link has lost its secret. Copy the whole of it.");
    remember({ id, secret, seat: you.seat });
    location.replace(link("game", id, you.seat));
  });
  return <Pending error={error} />;
}
