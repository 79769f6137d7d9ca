import { useState } from "preact/hooks";
import { type Entrant, forgetLink, type League, leagueApi, type Rejection } from "../api/league";
import type { Palette } from "../model/wire";
import { count, number, percent } from "../model/words";
import { Account } from "../replay/Account";
import { link } from "../router";
import { Button } from "../ui/Button";
import { Select } from "../ui/Field";
import { Icon } from "../ui/Icon";
import { Pending } from "../ui/Pending";
import { useTitle } from "../ui/useTitle";
import { GameList } from "./GameList";
import { HistoryChart } from "./HistoryChart";
import { Change, Ladder } from "./Ladder";
import { gameLink } from "./links";
import { points } from "./scale";
import { asEntrant, useFresh, useLeague } from "./useLeague";

function Rejected({ rejection: { step, reason, evidence, advice } }: { rejection: Rejection }) {
  return (
    <section class="panel stack trouble">
      <h2>It failed the check, and is not playing</h2>
      <p class="muted">Failed at: {step}</p>
      {reason ? <Account lines={[reason, ...(evidence ?? [])]} /> : <p>Its private link says why, and what to mend.</p>}
      {advice && (
        <p class="warning advice">
          <b>To mend:</b> {advice}
        </p>
      )}
    </section>
  );
}

function Forfeits({ entrant }: { entrant: Entrant }) {
  return entrant.forfeits.map(({ reason, games, first_game, detail }) => (
    <section key={reason} class="panel stack trouble">
      <div class="row spread">
        <h2>
          {count(games, "game")} forfeited: {reason}
        </h2>
        <a class="button" href={gameLink("replay", first_game, entrant.name)}>
          <Icon name="play" />
          <span>Replay the first</span>
        </a>
      </div>
      {detail ? <Account lines={detail.split("\n")} /> : <p class="muted">Its private link shows what went wrong.</p>}
    </section>
  ));
}

function Figures({ league, name }: { league: League; name: string }) {
  const p = league.players.find((player) => player.name === name);
  if (!p?.games) return null;
  const figures = [
    ["Rank", p.rank, `of ${league.players.length}`],
    ["Rating", points(p.rating), p.fixed ? "fixed" : `${points(p.rating_low)} to ${points(p.rating_high)}`],
    ["Won", percent(p.share), `${number(p.wins)} of ${count(p.games, "game")}`],
  ];
  return (
    <dl class="figures">
      {figures.map(([label, value, note]) => (
        <div key={label} class="panel">
          <dt>{label}</dt>
          <dd>
            <b>{value}</b> {label === "Rating" && <Change now={p.rating} before={p.before} />}
            <small>{note}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** One entrant's ratings, versions and games and, with its private link, what went wrong. */
export function EntrantPage({ name, palette }: { name: string; palette: Palette }) {
  useTitle(`${name} · League`);
  const { league, error, mine } = useLeague();
  const page = useFresh(`${mine.includes(name)}`, () => asEntrant(name, () => leagueApi.entrant(name)));
  const [version, setVersion] = useState(0);
  const entrant = page.value;
  if (!league || !entrant) return <Pending error={error ?? page.error} />;
  const { versions, rejection } = entrant;
  const mark = versions[0]?.mark;
  const rungs = versions.map((v, i) => ({
    standing: v,
    place: `v${v.version}`,
    title: v.first_round === v.last_round ? `Round ${v.first_round}` : `Rounds ${v.first_round} to ${v.last_round}`,
    before: versions[i + 1]?.rating,
  }));
  return (
    <main class="page stack roomy league">
      <header class="stack">
        <a class="back" href={link("league")}>
          <Icon name="back" />
          The league
        </a>
        <h1>{name}</h1>
        {mark && <p class="muted">A mark: the built-in strategy {mark}, which plays alike all term.</p>}
      </header>
      {entrant.private && (
        <div class="row spread private">
          <Icon name="lock" />
          <p>You have this entrant's private link, so its games show what it printed.</p>
          <Button kind="quiet" onClick={() => forgetLink(name)}>
            Forget it on this device
          </Button>
        </div>
      )}
      {rejection && <Rejected rejection={rejection} />}
      {!rejection && versions.length === 0 && (
        <p class="panel muted">It has no rating yet. That comes when its first round ends.</p>
      )}
      {!rejection && versions[0] && !league.players.some((player) => player.name === name) && (
        <p class="panel muted">
          It left the league after round {versions[0].last_round}. Its games still count for its opponents.
        </p>
      )}
      <Figures league={league} name={name} />
      <Forfeits entrant={entrant} />
      {versions.length > 0 && league.history.length > 1 && (
        <section class="panel history brief">
          <HistoryChart history={league.history} shown={[name]} />
        </section>
      )}
      {versions.length > 1 && <Ladder heads={["Version", "Played in"]} rungs={rungs} />}
      {(versions.length > 0 || !rejection) && (
        <GameList {...{ palette, mine, version }} entrant={name} played={league.games}>
          {versions.length > 1 && (
            <Select
              label="Which version"
              value={version}
              options={[[0, "All versions"], ...versions.map((v): [number, string] => [v.version, `Version ${v.version}`])]}
              onChange={setVersion}
            />
          )}
        </GameList>
      )}
    </main>
  );
}
