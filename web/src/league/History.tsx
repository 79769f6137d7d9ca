import { useState } from "preact/hooks";
import type { League } from "../api/league";
import { count, list } from "../model/words";
import { HistoryChart, HUES } from "./HistoryChart";

export const when = (time: number): string =>
  new Date(time).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

const some = (names: string[]) =>
  names.length > 6 ? `${names.slice(0, 5).join(", ")} and ${names.length - 5} more` : list(names);

/** Says who arrived, changed and left in a round. */
function news({ history }: League, index: number): string {
  const [before, now] = [history[index - 1]?.players ?? [], history[index]?.players ?? []];
  const versionOf = (name: string) => before.find((p) => p.name === name)?.version;
  const groups = {
    "In: ": now.filter((p) => !versionOf(p.name)),
    "Changed: ": now.filter((p) => (versionOf(p.name) ?? p.version) !== p.version),
    "Out: ": before.filter((p) => !now.some(({ name }) => name === p.name)),
  };
  const told = Object.entries(groups).filter(([, players]) => players.length);
  return (
    told.map(([label, players]) => `${label}${some(players.map((p) => p.name))}.`).join(" ") || "More games for the same bots."
  );
}

/** The chart of the ratings, with a choice of whom to follow, and the rounds. */
export function History({ league, mine }: { league: League; mine: string[] }) {
  const names = league.players.filter((p) => !p.mark).map((p) => p.name);
  const [shown, setShown] = useState<(string | undefined)[]>([...new Set([...mine, ...names.slice(0, 3)])].slice(0, HUES));
  const toggle = (name: string) => {
    const free = [...shown, undefined].indexOf(undefined);
    if (shown.includes(name)) setShown(shown.with(shown.indexOf(name), undefined));
    else setShown(shown.toSpliced(Math.min(free, HUES - 1), 1, name));
  };
  return (
    <>
      <section class="panel stack history">
        <HistoryChart history={league.history} shown={shown} />
        <fieldset class="followed" aria-label="Whom to follow">
          {names
            .toSorted((a, b) => a.localeCompare(b))
            .map((name) => (
              <button
                key={name}
                type="button"
                class={`hue-${shown.indexOf(name)}`}
                aria-pressed={shown.includes(name)}
                onClick={() => toggle(name)}
              >
                {name}
              </button>
            ))}
        </fieldset>
        <small>
          Each line is an entrant's rating after each round, and each dot a new version.{" "}
          {league.players.some((p) => p.mark)
            ? "The dashed lines are the marks, which keep the scale the same all term."
            : "The league has no marks, so each round's average is 1500."}
        </small>
      </section>
      <section class="stack">
        <h2>Rounds</h2>
        <ol class="panel rows rounds">
          {league.history
            .map((round, i) => (
              <li key={i}>
                <b>Round {i + 1}</b>
                <span>{news(league, i)}</span>
                <small>
                  {count(round.games, "game")} · {when(round.time)}
                </small>
              </li>
            ))
            .reverse()}
        </ol>
      </section>
    </>
  );
}
