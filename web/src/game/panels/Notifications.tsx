import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { keyring } from "../../keyring/keyring";
import { NoticeSettings } from "../../keyring/NoticeSettings";
import { capital } from "../../model/words";
import { link } from "../../router";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useStored } from "../../ui/stored";
import { useLoad } from "../../ui/useLoad";

function NoticeDialog({ onClose }: { onClose: () => void }) {
  const { value: catalogue, error } = useLoad("catalogue", api.catalogue);
  return (
    <Dialog title="Word of your turn" onClose={onClose}>
      {catalogue && <NoticeSettings catalogue={catalogue} />}
      {error && <p class="warning">{capital(error.message)}</p>}
      <a class="aside-link" href={link("mine")}>
        My games on every device
      </a>
    </Dialog>
  );
}

/** A button that opens the settings for notices. */
export function Notifications() {
  const { endpoint, contacts } = useStored(keyring);
  const [open, setOpen] = useState(false);
  const told = endpoint || contacts?.mail_notices;
  return (
    <>
      <Button icon={told ? "check" : "clock"} onClick={() => setOpen(true)}>
        {told ? "Notices are on" : "Notify me of my turn"}
      </Button>
      {open && <NoticeDialog onClose={() => setOpen(false)} />}
    </>
  );
}
