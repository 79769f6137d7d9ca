import { useEffect } from "preact/hooks";
import { pause, Refusal } from "../api/client";
import { forgetLink, leagueApi, privateLinks } from "../api/league";
import type { Catalogue } from "../api/types";
import { fileSource } from "../replay/source";
import { Viewer } from "../replay/Viewer";
import { link, nameIn } from "../router";
import { Icon } from "../ui/Icon";
import { Pending } from "../ui/Pending";
import { useLoad } from "../ui/useLoad";
import { useTitle } from "../ui/useTitle";
import { EntrantPage } from "./EntrantPage";
import { LeaguePage } from "./LeaguePage";
import { entrantLink } from "./links";
import { asEntrant } from "./useLeague";

/** Takes up a private link, and leaves its secret out of the address bar, from which a page may be shared. */
function PrivateLink({ name, secret }: { name: string; secret: string }) {
  const { error } = useLoad("link", async () => {
    await leagueApi.entrant(name, secret || "missing");
    forgetLink(name);
    privateLinks.set([{ name, secret }, ...privateLinks.get()]);
    location.replace(entrantLink(name));
  });
  return <Pending error={error} />;
}

/** Tries again if the server is busy, as it is when a whole class opens one game at once. */
async function inTurn<T>(load: () => Promise<T>, tries = 8): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if (tries === 1 || !(error instanceof Refusal && error.status === 429)) throw error;
    await pause(300 + 1500 * Math.random());
    return inTurn(load, tries - 1);
  }
}

interface GameProps {
  catalogue: Catalogue;
  game: number;
  /** On whose behalf it is opened, or "". */
  entrant: string;
  reviewing: boolean;
}

function LeagueGame({ catalogue, game, entrant, reviewing }: GameProps) {
  useTitle(`Game ${game} · League`);
  const { value, error } = useLoad("record", async () => {
    const record = await inTurn(() => asEntrant(entrant, () => leagueApi.record(game, entrant)));
    const source = { ...fileSource(record), download: URL.createObjectURL(record), fileName: `game-${game}.jsonl` };
    return { source, replay: await inTurn(source.replay) };
  });
  useEffect(() => () => value && URL.revokeObjectURL(value.source.download), [value]);
  if (!value) return <Pending error={error} />;
  const seat = value.replay.seats.findIndex(({ name }) => name === entrant);
  const another = (
    <a class="button" href={entrant ? entrantLink(entrant) : link("league", "games")}>
      <Icon name="list" />
      <span>More games</span>
    </a>
  );
  return <Viewer {...value} {...{ catalogue, reviewing, another }} pupil={seat < 0 ? undefined : seat} />;
}

/** The pages below #/league. */
export function LeagueRoute({ catalogue, route: [view = "", first, second] }: { catalogue: Catalogue; route: string[] }) {
  switch (view) {
    case "":
    case "history":
    case "games":
      return <LeaguePage view={view} palette={catalogue.palette} />;
    case "entrant":
      return <EntrantPage name={nameIn(first)} palette={catalogue.palette} />;
    case "private":
      return <PrivateLink name={nameIn(first)} secret={second ?? ""} />;
    case "replay":
    case "review":
      return <LeagueGame catalogue={catalogue} game={Number(first)} entrant={nameIn(second)} reviewing={view === "review"} />;
    default:
      return <Pending error={new Error("There is no such page.")} />;
  }
}
