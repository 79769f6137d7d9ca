import { useLayoutEffect } from "preact/hooks";

export function useTitle(title: string) {
  // Not a plain effect: those wait for a paint, and a hidden tab has none.
  useLayoutEffect(() => {
    document.title = title ? `${title} · Sortie` : "Sortie";
  }, [title]);
}
