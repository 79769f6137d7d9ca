import { api } from "../api/client";
import type { Catalogue } from "../api/types";
import { level } from "../memory";
import { HUMAN } from "../model/players";
import { link } from "../router";
import { Button } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";
import { useStored } from "../ui/stored";
import { useLoad } from "../ui/useLoad";
import { useTask } from "../ui/useTask";
import { begin } from "./begin";
import { Frontispiece } from "./Frontispiece";
import { LevelChoice } from "./LevelChoice";
import { MyGames } from "./MyGames";

const WAYS: [IconName, string, string, string][] = [
  ["people", link("new", "friends"), "Play with friends", "Send one link. Play live, or a move a day."],
  ["arrows", link("new"), "Make your own game", "Secret orders, no dice, any map."],
  ["bulb", link("analysis"), "Analyse a position", "Copy a real board, and get advice."],
  ["die", link("odds"), "Work out the odds", "The exact chance of any battle."],
];

export function Home({ catalogue }: { catalogue: Catalogue }) {
  const chosen = useStored(level);
  const [busy, run] = useTask();
  const { value: world } = useLoad("classic", () => api.map("classic"));
  return (
    <main class="home">
      <section class="hero">
        <div class="pitch">
          <h1>The world is yours to take.</h1>
          <p>The classic game of conquest, with exact odds and dice that you can check. No account needed.</p>
          <div class="quick">
            <LevelChoice />
            <Button
              kind="primary"
              icon="play"
              disabled={busy}
              onClick={() => run(() => begin({ players: [HUMAN, chosen, chosen, chosen] }))}
            >
              Play against bots
            </Button>
          </div>
        </div>
        <div class="frontispiece">{world && <Frontispiece drawn={world} palette={catalogue.palette} />}</div>
      </section>
      <div class="page stack roomy">
        <MyGames palette={catalogue.palette} />
        <nav class="ways" aria-label="Other ways to play">
          {WAYS.map(([icon, href, title, text]) => (
            <a key={href} class="panel" href={href}>
              <Icon name={icon} />
              <b>{title}</b>
              <span class="muted">{text}</span>
            </a>
          ))}
        </nav>
      </div>
    </main>
  );
}
