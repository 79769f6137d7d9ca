import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { at } from "../model/list";

export const isNarrow = () => matchMedia("(max-width: 860px)").matches;

export interface Tab {
  name: string;
  unread?: number;
  /** Whether a wide screen shows its body elsewhere. */
  narrowOnly?: boolean;
  body: ComponentChildren;
}

interface Props {
  tabs: Tab[];
  /** On a phone no tab is open until one is chosen; on a wide screen the first is. */
  open: string | undefined;
  onOpen: (name: string | undefined) => void;
}

export function Tabs({ tabs, open, onOpen }: Props) {
  // On a phone the open tab takes room from the map, and a touch of the map puts it away.
  useEffect(() => {
    const dismiss = (e: Event) => isNarrow() && (e.target as Element).closest(".surface") && onOpen(undefined);
    addEventListener("click", dismiss);
    return () => removeEventListener("click", dismiss);
  }, [onOpen]);
  const shown = tabs.find((tab) => tab.name === open) ?? at(tabs, 0);
  return (
    <section class={open ? "tabs open" : "tabs"}>
      <div class="tab-row">
        {tabs.map(({ name, unread, narrowOnly }) => (
          <button
            key={name}
            type="button"
            class={narrowOnly ? "narrow-only" : undefined}
            aria-pressed={name === shown.name}
            onClick={() => onOpen(isNarrow() && name === open ? undefined : name)}
          >
            {name}
            {Boolean(unread) && <span class="unread">{unread}</span>}
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must be scrollable by keyboard */}
      <div class="tab-body" key={open} tabIndex={0}>
        <h2 class="unseen">{shown.name}</h2>
        {shown.body}
      </div>
    </section>
  );
}
