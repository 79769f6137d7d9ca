import { useState } from "preact/hooks";
import type { Catalogue } from "../api/types";
import { capital } from "../model/words";
import { Button } from "../ui/Button";
import { Check } from "../ui/Field";
import { useStored } from "../ui/stored";
import { AskForm } from "./AskForm";
import { changeMail, keyring } from "./keyring";
import { canNotify, canPush, startPush, stopPush } from "./push";

type Attempt = (task: Promise<unknown>) => void;

function WhyNoPush() {
  if (!isSecureContext) return <p class="muted">Browsers allow notifications only over HTTPS, which this server lacks.</p>;
  return (
    <p class="muted">
      This browser offers no notifications here. On an iPhone or iPad, choose Share and <b>Add to Home Screen</b>, open Sortie
      from there, and give it your private link under My games.
    </p>
  );
}

function Device({ serverKey, attempt }: { serverKey: string; attempt: Attempt }) {
  const { endpoint } = useStored(keyring);
  if (!canNotify) return <WhyNoPush />;
  if (Notification.permission === "denied") {
    return <p class="muted">This browser blocks the site's notifications. Allow them in its settings, beside the address.</p>;
  }
  if (endpoint) {
    return (
      <div class="row spread">
        <p>This device is notified, even with the page closed.</p>
        <Button onClick={() => attempt(stopPush())}>Turn off</Button>
      </div>
    );
  }
  const allowed = Notification.permission === "granted";
  return (
    <div class="row spread">
      <p class="muted">{allowed ? "Notified only while a tab has the game open." : "Not notified yet."}</p>
      {(canPush || !allowed) && (
        <Button kind="primary" onClick={() => attempt(startPush(serverKey))}>
          Notify this device
        </Button>
      )}
    </div>
  );
}

function Mail({ attempt }: { attempt: Attempt }) {
  const { mail, mail_notices = false, unconfirmed } = useStored(keyring).contacts ?? {};
  const forget = () => attempt(changeMail({ forget: true }));
  if (unconfirmed) {
    return (
      <>
        <p>
          A code is on its way to <b>{unconfirmed}</b>.
        </p>
        <AskForm key="code" kind="code" label="The code" button="Confirm" onSubmit={(code) => changeMail({ code })} />
        <div class="row">
          <Button onClick={() => attempt(changeMail({ address: unconfirmed }))}>Send again</Button>
          <Button onClick={forget}>Change address</Button>
        </div>
      </>
    );
  }
  if (!mail) {
    return (
      <>
        <AskForm
          key="mail"
          kind="mail"
          label="Your mail address"
          button="Send a code"
          onSubmit={(address) => changeMail({ address })}
        />
        <p class="muted">It can also bring your games back, if a browser forgets them. Other players never see it.</p>
      </>
    );
  }
  return (
    <div class="row spread">
      <Check checked={mail_notices} onChange={(notices) => attempt(changeMail({ notices }))}>
        Mail my turns to <b>{mail}</b>
      </Check>
      <Button onClick={forget}>Forget this address</Button>
    </div>
  );
}

/** How the person at this browser is told of their turns, in all their games. */
export function NoticeSettings({ catalogue }: { catalogue: Catalogue }) {
  const [outcome, setOutcome] = useState<{ problem?: string }>({});
  const attempt: Attempt = (task) =>
    task.then(
      () => setOutcome({}),
      (error: Error) => setOutcome({ problem: capital(error.message) }),
    );
  return (
    <div class="stack roomy notice-settings">
      <p>One notice when a game waits for you, and one before your time runs out. This holds for all your games here.</p>
      <section class="stack">
        <h3>On this device</h3>
        <Device serverKey={catalogue.push_key} attempt={attempt} />
      </section>
      {catalogue.mail && (
        <section class="stack">
          <h3>By mail</h3>
          <Mail attempt={attempt} />
        </section>
      )}
      {outcome.problem && (
        <p class="warning" role="alert">
          {outcome.problem}
        </p>
      )}
    </div>
  );
}
