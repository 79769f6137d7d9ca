import { useLayoutEffect, useState } from "preact/hooks";
import { capital } from "../model/words";

const notices = new EventTarget();
const SHOWN_MS = 5000;

/** Shows a passing notice, or what went wrong. */
export function toast(what: unknown) {
  notices.dispatchEvent(new CustomEvent("toast", { detail: what }));
}

/** Takes a notice away early, if it is still the one shown. */
export function withdraw(what: unknown) {
  notices.dispatchEvent(new CustomEvent("withdraw", { detail: what }));
}

export function Toasts() {
  const [shown, setShown] = useState<CustomEvent<unknown>>();
  useLayoutEffect(() => {
    const show = (e: Event) => setShown(e as CustomEvent);
    const hide = (e: Event) => setShown((shown) => (shown?.detail === (e as CustomEvent).detail ? undefined : shown));
    const listening = new AbortController();
    notices.addEventListener("toast", show, { signal: listening.signal });
    notices.addEventListener("withdraw", hide, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  useLayoutEffect(() => {
    const timer = shown && setTimeout(() => setShown(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  const what = shown?.detail;
  const bad = what instanceof Error;
  return (
    <div class="toasts" role="alert">
      {shown && <p class={bad ? "toast bad" : "toast"}>{capital(bad ? what.message : String(what))}</p>}
    </div>
  );
}
