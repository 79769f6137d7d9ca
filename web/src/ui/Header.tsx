import { useState } from "preact/hooks";
import { theme } from "../memory";
import { link } from "../router";
import { IconButton } from "./Button";
import { Help } from "./Help";
import { useStored } from "./stored";

const PAGES = [
  ["new", "New game"],
  ["analysis", "Analyse"],
  ["odds", "Odds"],
  ["replay", "Replay"],
] as const;

export function Header({ page, league }: { page: string; league?: boolean }) {
  const [helping, setHelping] = useState(false);
  const chosen = useStored(theme);
  const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  return (
    <>
      <header class="masthead">
        <a class="wordmark" href={link()} aria-label="Sortie: your games">
          <img src="icon.svg" alt="" width="26" height="26" />
          <span>Sortie</span>
        </a>
        <nav>
          {(league ? [["league", "League"] as const, ...PAGES] : PAGES).map(([name, label]) => (
            <a key={name} href={link(name)} aria-current={name === page ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <IconButton icon="help" label="How to play" hotkey="?" onClick={() => setHelping(true)} />
        <IconButton
          icon={dark ? "sun" : "moon"}
          label={dark ? "Light theme" : "Dark theme"}
          onClick={() => theme.set(dark ? "light" : "dark")}
        />
      </header>
      {helping && <Help onClose={() => setHelping(false)} />}
    </>
  );
}
