import { useState } from "preact/hooks";
import type { League } from "../api/league";
import type { Palette } from "../model/wire";
import { count } from "../model/words";
import { link } from "../router";
import { Select } from "../ui/Field";
import { Icon } from "../ui/Icon";
import { Pending } from "../ui/Pending";
import { useTitle } from "../ui/useTitle";
import { GameList } from "./GameList";
import { History, when } from "./History";
import { Ladder } from "./Ladder";
import { entrantLink } from "./links";
import { useLeague } from "./useLeague";

const VIEWS = [
  ["", "Standings"],
  ["history", "History"],
  ["games", "Games"],
] as const;

function Standings({ league, mine }: { league: League; mine: string[] }) {
  const rungs = league.players.map((p) => ({
    standing: p,
    place:
      p.rank === 1 && p.games > 0 ? (
        <span role="img" aria-label="1">
          <Icon name="crown" />
        </span>
      ) : (
        p.rank
      ),
    title: (
      <a href={entrantLink(p.name)}>
        <span class="name">{p.name}</span>
        {mine.includes(p.name) && <span class="you">you</span>}
        <small class="tag">{p.mark ? "mark" : `v${p.version}`}</small>
      </a>
    ),
    before: p.before ?? (league.history.length > 1 ? ("new" as const) : undefined),
    mine: mine.includes(p.name),
  }));
  return (
    <>
      {rungs.length > 0 && (
        <section class="stack">
          <Ladder heads={["Rank", "Entrant"]} rungs={rungs} />
          <small>
            A rating is that of the entrant's present version, and comes from the whole finishing order. With a lead of 400, a bot
            finishes ahead ten times for once behind. <span class="about-bars">Each bar is a 95% interval.</span>
          </small>
        </section>
      )}
      {league.rejected.length > 0 && (
        <section class="stack">
          <h2>Not playing</h2>
          <p class="muted">These failed the check. Each one's private link says why, and what to mend.</p>
          <ul class="panel games">
            {league.rejected.map(({ name, step }) => (
              <li key={name}>
                <a href={entrantLink(name)}>
                  <span class="name">
                    <b>{name}</b>
                    <small>Failed at: {step}</small>
                  </span>
                  {mine.includes(name) && <span class="pill due">See why</span>}
                  <Icon name="next" />
                </a>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function Games({ league, ...rest }: { league: League; mine: string[]; palette: Palette }) {
  const [entrant, setEntrant] = useState("");
  const names = [...new Set(league.history.flatMap(({ players }) => players.map(({ name }) => name)))];
  const options = names.sort((a, b) => a.localeCompare(b)).map((name): [string, string] => [name, name]);
  return (
    <GameList {...rest} entrant={entrant || undefined} played={league.games}>
      <Select label="Whose games" value={entrant} options={[["", "Everybody"], ...options]} onChange={setEntrant} />
    </GameList>
  );
}

/** The league's standings, history or games. */
export function LeaguePage({ view, palette }: { view: string; palette: Palette }) {
  useTitle("League");
  const { league, error, mine } = useLeague();
  if (!league) return <Pending error={error} />;
  const latest = league.history.at(-1);
  return (
    <main class="page stack roomy league">
      <header class="row spread bottom">
        <div class="stack">
          <h1>The league</h1>
          {league.games > 0 && (
            <p class="muted">
              {count(league.games, "game")} on {league.terms}.
              {latest && ` Round ${league.history.length} ended on ${when(latest.time)}.`}
            </p>
          )}
        </div>
        <nav class="views" aria-label="League">
          {VIEWS.map(([name, label]) => (
            <a key={name} href={name ? link("league", name) : link("league")} aria-current={name === view ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
      </header>
      {league.waiting > 0 && (
        <p class="warning">
          Round {league.history.length + 1} has {count(league.waiting, "game")} to go. The ratings change when it ends.
        </p>
      )}
      {league.games + league.waiting === 0 && (
        <p class="panel muted">
          No game has been played yet. They appear here as <code>sortie league</code> plays them.
        </p>
      )}
      {view === "" && <Standings {...{ league, mine }} />}
      {view === "history" && league.games > 0 && latest && <History {...{ league, mine }} />}
      {view === "games" && league.games > 0 && <Games {...{ league, mine, palette }} />}
    </main>
  );
}
