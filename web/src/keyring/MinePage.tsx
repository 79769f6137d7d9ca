import { useEffect, useState } from "preact/hooks";
import { keyringApi } from "../api/keyring";
import type { Catalogue } from "../api/types";
import { ReachNote } from "../game/panels/Links";
import { mySeats } from "../memory";
import { count } from "../model/words";
import { fullLink, link } from "../router";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import { useStored } from "../ui/stored";
import { toast } from "../ui/Toasts";
import { useTask } from "../ui/useTask";
import { useTitle } from "../ui/useTitle";
import { AskForm } from "./AskForm";
import { keyring, ownKey, sync, withdraw } from "./keyring";
import { NoticeSettings } from "./NoticeSettings";

function PrivateLink({ catalogue }: { catalogue: Catalogue }) {
  const { key } = useStored(keyring);
  const [busy, run] = useTask();
  const [withdrawing, setWithdrawing] = useState(false);
  const close = () => setWithdrawing(false);
  return (
    <section class="panel stack">
      <h2>Your private link</h2>
      <p>
        One link brings all your games, those still to come too, to any device. Keep it somewhere safe: Safari forgets a site
        after seven days without a visit.
      </p>
      {key ? (
        <>
          <CopyField label="Your private link" value={fullLink(catalogue.address, "mine", key)} concealed />
          <ReachNote catalogue={catalogue} />
          <div class="row spread">
            <p class="muted">Whoever has it plays as you.</p>
            <Button onClick={() => setWithdrawing(true)}>Withdraw the link</Button>
          </div>
        </>
      ) : (
        <div class="row">
          <Button kind="primary" disabled={busy} onClick={() => run(ownKey)}>
            Make my private link
          </Button>
        </div>
      )}
      {catalogue.expire_days && (
        <p class="muted">This server deletes a game when nothing has happened in it for {count(catalogue.expire_days, "day")}.</p>
      )}
      {key && withdrawing && (
        <Dialog title="Withdraw the link?" onClose={close}>
          <p>
            It will open nothing more, your notices will stop, and your mail address will be forgotten. Each device keeps the
            seats that it has; to shut one out, ask that game's host for a new link.
          </p>
          <footer>
            <Button onClick={close}>Keep it</Button>
            <Button kind="danger" onClick={() => run(() => withdraw(key).finally(close))}>
              Yes, withdraw it
            </Button>
          </footer>
        </Dialog>
      )}
    </section>
  );
}

/** An installed page has no address bar, and links from other programs may not reach it. */
async function openPasted(text: string) {
  const [, path] = /#\/((?:mine|recover|seat|join|claim|game)\/[\w/-]+)$/.exec(text) ?? [];
  if (!path) throw new Error("That is not one of Sortie's links. Copy the whole of it.");
  location.assign(link(path));
}

function BringGames({ catalogue }: { catalogue: Catalogue }) {
  const [asked, setAsked] = useState("");
  const ask = (address: string) => keyringApi.askToRecover(address).then(() => setAsked(address));
  return (
    <section class="panel stack">
      <h2>Bring your games here</h2>
      <AskForm kind="link" label="Paste a link of yours" button="Open" onSubmit={openPasted} />
      {catalogue.mail && <AskForm kind="mail" label="Or the address that you confirmed" button="Mail me a link" onSubmit={ask} />}
      <p class="muted" role="status">
        {asked
          ? `If ${asked} has games here, a link is on its way. It works for an hour.`
          : "Failing that, a game's host can give your seat a new link."}
      </p>
    </section>
  );
}

export function MinePage({ catalogue }: { catalogue: Catalogue }) {
  const empty = useStored(mySeats).length === 0;
  useTitle("My games on every device");
  useEffect(() => void sync().catch(toast), []);
  return (
    <main class="page stack roomy mine">
      <h1>My games on every device</h1>
      {empty && <BringGames catalogue={catalogue} />}
      <PrivateLink catalogue={catalogue} />
      {!empty && <BringGames catalogue={catalogue} />}
      <section class="panel stack">
        <h2>Word of your turn</h2>
        <NoticeSettings catalogue={catalogue} />
      </section>
    </main>
  );
}
