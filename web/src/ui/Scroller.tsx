import type { ComponentChildren } from "preact";

/** A list that stays scrolled to its end unless the reader has moved up. Its style sheet does that, by reversing the column. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it must be scrollable by keyboard
    <section class="scroller" aria-label={label} tabIndex={0}>
      <div>{children}</div>
    </section>
  );
}
