import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { canNotify } from "../useTurnNotice";

/** Asks for leave to notify, until the browser has been given an answer. */
export function Notifications() {
  const [permission, setPermission] = useState(canNotify ? Notification.permission : "denied");
  if (permission === "granted") return <p class="muted">You will be notified of your turn while this tab is open.</p>;
  if (permission === "denied") return null;
  return (
    <Button icon="clock" onClick={() => Notification.requestPermission().then(setPermission)}>
      Notify me of my turn
    </Button>
  );
}
