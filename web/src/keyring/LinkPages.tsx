// What the private link and the links in mail open. Each waits for a click, since programs open links too.
import { useState } from "preact/hooks";
import { keyringApi } from "../api/keyring";
import { countGames, mySeats } from "../memory";
import { count } from "../model/words";
import { link } from "../router";
import { Button } from "../ui/Button";
import { Pending } from "../ui/Pending";
import { toast } from "../ui/Toasts";
import { useLoad } from "../ui/useLoad";
import { useTask } from "../ui/useTask";
import { adopt, keyring } from "./keyring";
import { startPush, stopPush } from "./push";

/** Moves this browser to a keyring, with its seats and its notices. */
async function moveTo(key: string, serverKey: string) {
  const held = keyring.get();
  if (held.key !== key) {
    await stopPush().catch(toast);
    await adopt(key);
    if (held.endpoint) await startPush(serverKey).catch(toast);
  }
  location.replace(link());
}

/** Offers the games of a private link, whose key is given or comes of a mailed token. */
export function OpenKeyring({ serverKey, ...by }: { serverKey: string } & ({ linkKey: string } | { token: string })) {
  const [busy, run] = useTask();
  const { value, error } = useLoad("once", async () => {
    const key = "token" in by ? (await keyringApi.recover(by.token)).key : by.linkKey;
    return { key, ...(await keyringApi.sync(key, {})) };
  });
  if (!value) return <Pending error={error} />;
  const own = countGames(mySeats.get());
  return (
    <main class="centred">
      <div class="panel notice">
        <h1>Are these your games?</h1>
        <p>
          This private link holds {count(countGames(value.seats), "game")}
          {value.contacts.mail && `, and belongs to ${value.contacts.mail}`}.
        </p>
        <p class="warning">
          Go on only if the link is your own. Whoever has it can play{" "}
          {own > 0 ? `the ${count(own, "game")} on this device, and ` : ""}every game that you join here from now on.
        </p>
        <div class="row">
          <Button kind="primary" disabled={busy} onClick={() => run(() => moveTo(value.key, serverKey))}>
            Yes, they are mine
          </Button>
          <Button onClick={() => location.replace(link())}>No</Button>
        </div>
      </div>
    </main>
  );
}

export function StopMail({ token }: { token: string }) {
  const [busy, run] = useTask();
  const [stopped, setStopped] = useState(false);
  return (
    <main class="centred">
      <div class="panel notice">
        <h1>{stopped ? "The mail has stopped" : "Stop the mail?"}</h1>
        <p role="status">Your games go on, and your address can still bring them back. No more notices will be mailed to it.</p>
        <div class="row">
          {stopped ? (
            <a class="button" href={link("mine")}>
              Change your notices
            </a>
          ) : (
            <Button
              kind="primary"
              disabled={busy}
              onClick={() => run(() => keyringApi.stopMail(token).then(() => setStopped(true)))}
            >
              Stop the mail
            </Button>
          )}
        </div>
      </div>
    </main>
  );
}
