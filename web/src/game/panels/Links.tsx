import type { ComponentChildren } from "preact";
import type { Catalogue } from "../../api/types";
import { fullLink, isLocal } from "../../router";
import { CopyField } from "../../ui/CopyField";
import { QrCode } from "../../ui/QrCode";
import type { Session } from "../Session";

export function SeatLinkField({ session: { id, secret }, catalogue }: { session: Session; catalogue: Catalogue }) {
  if (!secret) return null;
  return (
    <section class="stack">
      <h3>Your seat on another device</h3>
      <CopyField label="Your secret link" value={fullLink(catalogue.address, "seat", id, secret)} concealed />
      <p class="muted">Keep it to yourself: whoever has this link plays as you.</p>
    </section>
  );
}

/** A link to send to somebody, or for them to scan. Its children say what it is for. */
export function SharedLink({
  label,
  value,
  catalogue,
  children,
}: {
  label: string;
  value: string;
  catalogue: Catalogue;
  children: ComponentChildren;
}) {
  return (
    <>
      <div class="shared-link">
        <div class="stack">
          <CopyField label={label} value={value} />
          <p class="muted">{children}</p>
        </div>
        <QrCode label="The link as a QR code" value={value} />
      </div>
      <ReachNote catalogue={catalogue} />
    </>
  );
}

/** What other computers need before the page's links work for them, if anything. */
export function ReachNote({ catalogue: { loopback, address } }: { catalogue: Catalogue }) {
  if (!isLocal || address) return null;
  if (!loopback) return <p class="warning">In each link, put this computer's network address in place of {location.hostname}.</p>;
  return (
    <div class="warning stack">
      <p>
        <b>These links work only on this computer.</b> To let in friends on your network, stop the server and start it again with
      </p>
      <code>sortie serve --addr :{location.port || 80}</code>
      <p>The game is kept: reload this page and copy the link again. For friends further away, see docs/hosting.md.</p>
    </div>
  );
}
