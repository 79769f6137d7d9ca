import { useEffect, useErrorBoundary } from "preact/hooks";
import { AnalysisPage, SharedPosition } from "./analysis/AnalysisPage";
import { api } from "./api/client";
import type { Catalogue } from "./api/types";
import { GameRoute } from "./game/GameRoute";
import { Invited, SeatOffer } from "./game/Invited";
import { SeatLink } from "./game/SeatLink";
import { Home } from "./home/Home";
import { NewGamePage } from "./home/NewGamePage";
import { OpenKeyring, StopMail } from "./keyring/LinkPages";
import { MinePage } from "./keyring/MinePage";
import { LeagueRoute } from "./league/LeagueRoute";
import { OddsPage } from "./odds/OddsPage";
import { ReplayPage } from "./replay/ReplayPage";
import { useRoute } from "./router";
import { Header } from "./ui/Header";
import { Pending } from "./ui/Pending";
import { Toasts } from "./ui/Toasts";
import { useLoad } from "./ui/useLoad";

function Page({ route, catalogue }: { route: string[]; catalogue: Catalogue }) {
  const [page = "", id = "", detail] = route;
  switch (page) {
    case "":
      return <Home catalogue={catalogue} />;
    case "new":
      return <NewGamePage catalogue={catalogue} withFriends={id === "friends"} />;
    case "game":
      return <GameRoute catalogue={catalogue} id={id} seat={detail ? Number(detail) : undefined} />;
    case "join":
      return <Invited catalogue={catalogue} id={id} invite={detail ?? ""} />;
    case "claim":
      return <SeatOffer catalogue={catalogue} id={id} seat={Number(detail)} invite={route[3] ?? ""} />;
    case "seat":
      return <SeatLink id={id} secret={detail ?? ""} />;
    case "mine":
      return id ? <OpenKeyring serverKey={catalogue.push_key} linkKey={id} /> : <MinePage catalogue={catalogue} />;
    case "recover":
      return <OpenKeyring serverKey={catalogue.push_key} token={id} />;
    case "stop":
      return <StopMail token={id} />;
    case "replay":
    case "review":
      return <ReplayPage {...{ catalogue, id, detail }} reviewing={page === "review"} />;
    case "analysis":
      return id ? <SharedPosition code={id} colours={detail} map={route[3]} /> : <AnalysisPage catalogue={catalogue} />;
    case "league":
      return <LeagueRoute catalogue={catalogue} route={route.slice(1)} />;
    case "odds":
      return <OddsPage palette={catalogue.palette} />;
    default:
      return <Pending error={new Error("There is no such page.")} />;
  }
}

export function App() {
  const route = useRoute();
  const { value: catalogue, error } = useLoad("catalogue", api.catalogue);
  const [crash, recover] = useErrorBoundary((thrown) => console.error(thrown));
  useEffect(recover, [route.join("/")]);
  return (
    <>
      <Header page={route[0] ?? ""} league={catalogue?.league} />
      {catalogue && !crash ? (
        <Page key={route.join("/")} route={route} catalogue={catalogue} />
      ) : (
        <Pending error={crash ?? error} />
      )}
      <Toasts />
    </>
  );
}
