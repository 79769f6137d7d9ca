import type { ComponentChildren } from "preact";
import { classes } from "./classes";
import { useHotkey } from "./hotkey";
import { Icon, type IconName } from "./Icon";

interface Common {
  onClick: () => void;
  hotkey?: string;
  disabled?: boolean;
}

interface Props extends Common {
  kind?: "primary" | "quiet" | "danger";
  icon?: IconName;
  title?: string;
  /** Its name, if what it shows is not enough. */
  label?: string;
  /** For a button that shows and hides something: whether that is shown. */
  expanded?: boolean;
  children: ComponentChildren;
}

export function Button({ kind, icon, hotkey, disabled, title, label, expanded, onClick, children }: Props) {
  useHotkey(disabled ? undefined : hotkey, (e) => e.repeat || onClick());
  return (
    <button
      // A button with another job is another button, and does not inherit this one's focus.
      key={hotkey}
      type="button"
      class={classes("button", kind)}
      disabled={disabled}
      title={title}
      aria-label={label}
      aria-expanded={expanded}
      aria-keyshortcuts={hotkey}
      data-once
      onClick={() => onClick()}
      onKeyDown={(e) => e.repeat && e.key === "Enter" && e.preventDefault()}
    >
      {icon && <Icon name={icon} />}
      <span>{children}</span>
      {hotkey && (
        <span class="key" aria-hidden="true">
          {hotkey.toUpperCase()}
        </span>
      )}
    </button>
  );
}

/** The icons of buttons that take something away, so that its neighbour slides under the pointer. The others may be clicked in a run. */
const REMOVING: IconName[] = ["close", "bin"];

export function IconButton({
  icon,
  label,
  hotkey,
  disabled,
  pressed,
  onClick,
}: Common & { icon: IconName; label: string; pressed?: boolean }) {
  useHotkey(disabled ? undefined : hotkey, onClick);
  return (
    <button
      type="button"
      class="icon-button"
      disabled={disabled}
      title={hotkey?.length === 1 ? `${label} (${hotkey.toUpperCase()})` : label}
      aria-label={label}
      aria-pressed={pressed}
      aria-keyshortcuts={hotkey}
      data-once={REMOVING.includes(icon) || undefined}
      onClick={() => onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}
