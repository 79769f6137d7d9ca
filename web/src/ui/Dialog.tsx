import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Button";

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ComponentChildren }) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [dialog, opener] = [ref.current, document.activeElement];
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>(".primary:enabled")?.focus();
    return () => {
      dialog?.close();
      if (opener instanceof HTMLElement || opener instanceof SVGElement) opener.focus({ preventScroll: true });
    };
  }, []);
  // A drag that begins inside, to select text, ends as a click on the backdrop too.
  const pressed = useRef<EventTarget | null>(null);
  // A form can shrink as it is filled in, so that a click meant for its button falls on the backdrop.
  const filledIn = useRef(false);
  const noteEntry = ({ target }: Event) => {
    filledIn.current ||= target instanceof Element && target.closest("form") !== null;
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape does the same
    <dialog
      ref={ref}
      aria-label={title}
      onCancel={onClose}
      onPointerDown={(e) => (pressed.current = e.target)}
      onInput={noteEntry}
      onChange={noteEntry}
      onClick={(e) => e.target === ref.current && pressed.current === ref.current && !filledIn.current && onClose()}
    >
      <section class="dialog-body">
        <header>
          <h2>{title}</h2>
          <IconButton icon="close" label="Close" onClick={onClose} />
        </header>
        {children}
      </section>
    </dialog>
  );
}
