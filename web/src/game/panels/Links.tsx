import { fullLink } from "../../router";
import { CopyField } from "../../ui/CopyField";
import type { Session } from "../Session";

export function SeatLinkField({ session: { id, secret } }: { session: Session }) {
  if (!secret) return null;
  return (
    <section class="stack">
      <h3>Your seat on another device</h3>
      <CopyField label="Your secret link" value={fullLink("seat", id, secret)} concealed />
      <p class="muted">Keep it to yourself: whoever has this link plays as you.</p>
    </section>
  );
}

/** How to let other computers reach a server that listens on loopback. */
export function LoopbackNote() {
  return (
    <div class="warning stack">
      <p>
        <b>These links work only on this computer.</b> To let friends on your network in, stop the server and start it again with
      </p>
      <code>sortie serve --addr 0.0.0.0:{location.port || 80}</code>
      <p>
        The game is kept. In each link, put this computer's network address in place of {location.hostname}. For friends further
        away, see docs/hosting.md.
      </p>
    </div>
  );
}
