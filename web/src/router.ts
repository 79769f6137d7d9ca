import { useLayoutEffect, useState } from "preact/hooks";

/** The pages whose addresses hold only codes that the server made. A name or a chosen secret may end in anything. */
const ENDING_IN_A_CODE = ["game", "join", "claim", "recover", "stop", "replay", "review"];

/** Drops what a sentence, a bracket or a quotation mark has left on the end of a link. */
export const withoutPunctuation = (part: string): string => part.replace(/(%[\da-f]{2}|[.,;:!?)\]}>'"*])+$/i, "");

/** Returns the parts of the address's fragment: ["game", "abc"] for #/game/abc. */
export function useRoute(): string[] {
  const [, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const changed = () => {
      setHash(location.hash);
      scrollTo(0, 0);
    };
    addEventListener("hashchange", changed);
    return () => removeEventListener("hashchange", changed);
  }, []);
  const parts = location.hash.split("/").slice(1);
  return ENDING_IN_A_CODE.includes(parts[0] ?? "") ? parts.map(withoutPunctuation) : parts;
}

export const link = (...parts: (string | number)[]): string => `#/${parts.join("/")}`;

/** Whether the page was opened by a name that means nothing on another computer. */
export const isLocal = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

/** Returns a link to hand on. address is where the server says that other computers reach it. */
export const fullLink = (address: string | undefined, ...parts: string[]): string =>
  ((isLocal && address) || location.origin + location.pathname) + link(...parts);

/** Reads a name in an address, which a mail program may have mangled. */
export function nameIn(part = ""): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
