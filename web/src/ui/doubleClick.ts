const DOUBLE_CLICK_MS = 350;
const SAME_SPOT = 16;

/** The last click on a button or a link. */
let first: { click: MouseEvent; control: Element } | undefined;

function isEcho(e: MouseEvent): boolean {
  if (!first || e.detail < 2) return false;
  const { click, control } = first;
  if (e.timeStamp - click.timeStamp >= DOUBLE_CLICK_MS || Math.hypot(e.x - click.x, e.y - click.y) >= SAME_SPOT) return false;
  return control.matches("[data-once]") || !control.contains(document.elementFromPoint(click.x, click.y));
}

/**
 * Drops the second half of a double click on a button or a link if something else has taken its place: a dialog, the map
 * or another button. A control that stays may be clicked in a run, unless it is marked `data-once`.
 */
export function guardDoubleClicks() {
  const guard = (click: MouseEvent) => {
    if (isEcho(click)) {
      click.preventDefault();
      click.stopImmediatePropagation();
      return;
    }
    const control = (click.target as Element).closest("button, a");
    first = control ? { click, control } : undefined;
  };
  addEventListener("click", guard, { capture: true });
}
