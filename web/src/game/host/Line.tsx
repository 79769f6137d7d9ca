import type { ComponentChildren } from "preact";

/** One line of the bar above the table: what is the matter, and the buttons that answer it. */
export function Line({ text, children }: { text: ComponentChildren; children?: ComponentChildren }) {
  return (
    <div class="bar-line">
      <p role="status">{text}</p>
      <div class="row">{children}</div>
    </div>
  );
}
