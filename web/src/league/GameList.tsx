import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type GameFilter, type LeagueGame, leagueApi } from "../api/league";
import { at } from "../model/list";
import type { Palette } from "../model/wire";
import { count, number, ordinal } from "../model/words";
import { Button } from "../ui/Button";
import { Choice } from "../ui/Choice";
import { classes } from "../ui/classes";
import { Icon } from "../ui/Icon";
import { Mark } from "../ui/Mark";
import { useLoad } from "../ui/useLoad";
import { useTask } from "../ui/useTask";
import { gameLink } from "./links";

const ENDINGS: Partial<Record<string, string>> = { capped: "stopped after ", drawn: "drawn after " };

interface Common {
  palette: Palette;
  /** The entrants whose private links this browser has. */
  mine: string[];
}

function Row({ game, entrant, palette, mine }: Common & { game: LeagueGame; entrant?: string }) {
  const seats = game.players
    .map((_, seat) => seat)
    .filter((seat) => game.players.indexOf(at(game.players, seat)) === seat)
    .sort((a, b) => at(game.places, a) - at(game.places, b));
  const viewer = [entrant, ...mine].find((name) => name && mine.includes(name) && game.players.includes(name)) ?? entrant;
  return (
    <li>
      <span class="which">
        <b>Game {number(game.number)}</b>
        <small>
          Round {game.round} · {ENDINGS[game.ending]}
          {count(game.turns, "turn")}
        </small>
      </span>
      <ol class="finishers">
        {seats.map((seat) => {
          const [name, version] = [at(game.players, seat), at(game.versions, seat)];
          const forfeit = game.forfeits?.find(({ player }) => player === name);
          return (
            <li key={seat} class={classes(name === viewer && "own")} title={version ? `${name}, version ${version}` : name}>
              <Mark palette={palette} seat={seat} />
              <span class="name">
                {name}
                <small class={classes(forfeit && "faulty")}>
                  {ordinal(at(game.places, seat))}
                  {forfeit && ` · ${forfeit.reason}`}
                </small>
              </span>
            </li>
          );
        })}
      </ol>
      <span class="openers">
        <a class="button" href={gameLink("replay", game.number, viewer)} aria-label={`Replay game ${game.number}`}>
          <Icon name="play" />
          <span>Replay</span>
        </a>
        <a class="button" href={gameLink("review", game.number, viewer)} aria-label={`Review game ${game.number}`}>
          <Icon name="bulb" />
          <span>Review</span>
        </a>
      </span>
    </li>
  );
}

interface Props extends Common {
  entrant?: string;
  version?: number;
  /** How many games the league has; the list is loaded again when that changes. */
  played: number;
  /** Further filters. */
  children?: ComponentChildren;
}

/** The league's games, or one entrant's, the latest first. */
export function GameList({ entrant, version, played, children, ...common }: Props) {
  // Kept in the history, for whoever comes back from a game.
  const [chosen, setChosen] = useState<GameFilter["result"]>(history.state?.leagueResult);
  const choose = (leagueResult: GameFilter["result"]) => {
    history.replaceState({ leagueResult }, "");
    setChosen(leagueResult);
  };
  const results: [GameFilter["result"], string][] = [
    [undefined, "All"],
    ["won", "Won"],
    ["lost", "Lost"],
    ["forfeited", "Forfeits"],
  ];
  const offered = results.filter(([result]) => entrant || (result !== "won" && result !== "lost"));
  const filter = { entrant, version, result: offered.find(([result]) => result === chosen)?.[0] };
  const key = JSON.stringify(filter);
  const [older, setOlder] = useState<{ key: string; games: LeagueGame[]; more: boolean }>();
  const paged = older?.key === key ? older : undefined;
  const { value, error } = useLoad(paged ? undefined : key + played, () => leagueApi.games(filter));
  const [busy, run] = useTask();
  const { games = [], more } = paged ?? value ?? {};
  const showOlder = async () => {
    const page = await leagueApi.games({ ...filter, before: games.at(-1)?.number });
    setOlder({ key, games: [...games, ...page.games], more: page.more });
  };
  return (
    <section class="stack game-list">
      <div class="row spread">
        <h2>{value ? count(value.total, "game") : "Games"}</h2>
        <div class="row">
          {children}
          <Choice label="Which games" value={filter.result} options={offered} onChange={choose} />
        </div>
      </div>
      {error && (
        <p class="warning" role="alert">
          {error.message}
        </p>
      )}
      {games.length > 0 && (
        <ul class="panel rows">
          {games.map((game) => (
            <Row key={game.number} {...{ game, entrant, ...common }} />
          ))}
        </ul>
      )}
      {value?.total === 0 && <p class="panel empty muted">There are no such games.</p>}
      {more && (
        <Button disabled={busy} onClick={() => run(showOlder)}>
          Show older games
        </Button>
      )}
    </section>
  );
}
