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
  children: ComponentChildren;
}

export function Button({ kind, icon, hotkey, disabled, title, onClick, children }: Props) {
  useHotkey(disabled ? undefined : hotkey, (e) => e.repeat || onClick());
  return (
    <button
      type="button"
      class={classes("button", kind)}
      disabled={disabled}
      title={title}
      aria-keyshortcuts={hotkey}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      <span>{children}</span>
      {hotkey && <kbd>{hotkey === "Escape" ? "Esc" : hotkey.toUpperCase()}</kbd>}
    </button>
  );
}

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
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
