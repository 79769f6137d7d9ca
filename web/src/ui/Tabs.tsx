import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { at } from "../model/list";

const isNarrow = () => matchMedia("(max-width: 860px)").matches;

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
  const section = useRef<HTMLElement>(null);
  // On a phone the open tab lies over the map, and a touch outside puts it away.
  useEffect(() => {
    const dismiss = (e: Event) => isNarrow() && !section.current?.contains(e.target as Node) && onOpen(undefined);
    addEventListener("pointerdown", dismiss);
    return () => removeEventListener("pointerdown", dismiss);
  }, [onOpen]);
  const shown = tabs.find((tab) => tab.name === open) ?? at(tabs, 0);
  return (
    <section ref={section} class={open ? "tabs open" : "tabs"}>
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
      <div class="tab-body" key={shown.name}>
        {shown.body}
      </div>
    </section>
  );
}
