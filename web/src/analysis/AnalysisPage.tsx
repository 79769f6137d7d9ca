import { useLayoutEffect } from "preact/hooks";
import { api } from "../api/client";
import { coachApi } from "../api/coach";
import type { Catalogue } from "../api/types";
import { nameIn } from "../router";
import { Button } from "../ui/Button";
import { Pending } from "../ui/Pending";
import { useStored } from "../ui/stored";
import { toast } from "../ui/Toasts";
import { useLoad } from "../ui/useLoad";
import { useTitle } from "../ui/useTitle";
import { editing, history, putOnTheBoard, record } from "./history";
import { unpacked } from "./link";
import { emptied } from "./study";
import { Workbench } from "./Workbench";

const USUAL_PLAYERS = 4;

async function beginAfresh({ colours }: Catalogue) {
  const { id, map } = await api.map("classic");
  record({ study: emptied({ rules: {}, names: colours.slice(0, USUAL_PLAYERS) }, id, map.territories.length) });
  editing.set(true);
}

/** The analysis board, as this browser last had it. */
export function AnalysisPage({ catalogue }: { catalogue: Catalogue }) {
  useTitle("Analysis board");
  const past = useStored(history);
  const study = past.entries?.[past.at]?.study;
  const first = useLoad(study ? undefined : "first", () => beginAfresh(catalogue));
  const { value: drawn, error, stale } = useLoad(study?.map, () => api.map(study?.map ?? ""));
  if (error) {
    return (
      <Pending error={error}>
        <Button onClick={() => beginAfresh(catalogue).catch(toast)}>Begin a new board</Button>
      </Pending>
    );
  }
  if (!study || !drawn || stale) return <Pending error={first.error} />;
  return <Workbench key={study.map} {...{ catalogue, drawn, past, study }} />;
}

/** Puts a link's position on the analysis board. colours has a digit for each seat. */
export function SharedPosition({ code, colours = "", map = "" }: { code: string; colours?: string; map?: string }) {
  const { value: look, error } = useLoad(code, async () => coachApi.read(await unpacked(code), nameIn(map)));
  useLayoutEffect(() => {
    if (!look) return;
    const chosen = [...new Set(colours.match(/[0-7]/g))].map(Number);
    location.replace(putOnTheBoard({ ...look.study, colours: chosen.length === look.study.names.length ? chosen : undefined }));
  }, [look]);
  return <Pending error={error} />;
}
