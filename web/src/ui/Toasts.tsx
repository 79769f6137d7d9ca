import { useLayoutEffect, useState } from "preact/hooks";
import { capital } from "../model/words";

const notices = new EventTarget();
const SHOWN_MS = 5000;

/** Shows a passing notice, or what went wrong. */
export function toast(what: unknown) {
  const text = what instanceof Error ? what.message : String(what);
  notices.dispatchEvent(new CustomEvent("toast", { detail: { text: capital(text), bad: what instanceof Error } }));
}

export function Toasts() {
  const [shown, setShown] = useState<{ text: string; bad: boolean }>();
  useLayoutEffect(() => {
    const show = (e: Event) => setShown((e as CustomEvent).detail);
    notices.addEventListener("toast", show);
    return () => notices.removeEventListener("toast", show);
  }, []);
  useLayoutEffect(() => {
    const timer = shown && setTimeout(() => setShown(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="toasts" role="alert">
      {shown && <p class={shown.bad ? "toast bad" : "toast"}>{shown.text}</p>}
    </div>
  );
}
