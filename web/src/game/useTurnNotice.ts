import { useLayoutEffect } from "preact/hooks";
import type { State } from "../api/types";
import { canNotify, dismissNotices } from "../keyring/push";
import { HUMAN } from "../model/players";
import { useTitle } from "../ui/useTitle";

/** Whether the game waits for the viewer in person. */
export function isDue(state: State | undefined): boolean {
  const seat = state?.you && state.seats[state.you.seat];
  return state?.status === "playing" && !state.paused && seat?.must_act === true && seat.player === HUMAN;
}

/** Says when it is the viewer's turn: in the tab's title and, if they are elsewhere and allow it, by a notification. */
export function useTurnNotice(state: State | undefined) {
  const due = isDue(state);
  const name = state?.title || state?.seats.flatMap((seat) => (seat.joined ? [seat.name] : [])).join(", ") || "";
  useTitle(due ? `● Your turn · ${name}` : name);
  const round = state?.position?.round;
  useLayoutEffect(() => {
    const seen = () => state && document.hasFocus() && dismissNotices(state.id).catch(() => {});
    seen();
    addEventListener("focus", seen);
    return () => removeEventListener("focus", seen);
  }, [state?.id, due]);
  // One notification for each turn.
  useLayoutEffect(() => {
    if (!due || document.hasFocus() || !canNotify || Notification.permission !== "granted") return;
    try {
      const notice = new Notification("Your turn in Sortie", { body: name, tag: state?.id, icon: "icon.svg" });
      notice.onclick = () => focus();
      return () => notice.close();
    } catch {
      // Phones refuse notifications from a page; the title still tells.
      return undefined;
    }
  }, [due, round]);
}
