import { useState } from "preact/hooks";
import type { Catalogue } from "../api/types";
import { at } from "../model/list";
import type { Seat } from "../model/wire";
import { capital } from "../model/words";
import { link } from "../router";
import { FilePicker } from "../ui/FilePicker";
import { Icon } from "../ui/Icon";
import { Pending } from "../ui/Pending";
import { useLoad } from "../ui/useLoad";
import { useTitle } from "../ui/useTitle";
import { fileOf, keep, type Opening, openFile } from "./opened";
import { fileSource, servedSource } from "./source";
import { Viewer } from "./Viewer";

interface Props {
  catalogue: Catalogue;
  /** Whether it opens on its review. */
  reviewing: boolean;
}

/** Only a file that can be replayed is kept. */
async function replayFile(opening: Opening) {
  const file = await fileOf(opening);
  const replay = await fileSource(file).replay();
  return { source: fileSource(await keep(opening, file)), replay };
}

function RecordOpener({ catalogue, reviewing }: Props) {
  // The browser's history says which file is open, for whoever reloads, or comes back from the analysis board or a game.
  const [picked, setPicked] = useState<Opening | undefined>(history.state?.opening);
  const open = (file: File | undefined) => {
    if (!file) return;
    const opening = openFile(file);
    history.replaceState({ opening }, "");
    setPicked(opening);
  };
  const { value, error, stale } = useLoad(picked && String(picked.time), async () => picked && replayFile(picked));
  useTitle(picked ? `${picked.name} · Replay` : "Replay");
  const onPick = (files: File[]) => open(at(files, 0));
  const drop = (e: DragEvent) => {
    e.preventDefault();
    open(e.dataTransfer?.files[0]);
  };
  if (picked && stale) return <Pending />;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the file picker does what a drop does
    <div class="drop-zone" onDragOver={(e) => e.preventDefault()} onDrop={drop}>
      {value && picked ? (
        <Viewer {...value} {...{ catalogue, reviewing }} another={<FilePicker onPick={onPick}>Open another</FilePicker>} />
      ) : (
        <main class="centred">
          <div class="panel notice">
            <h1>Replay a record</h1>
            <p>
              Open a game that you downloaded here, saved from <code>sortie play</code> or recorded with{" "}
              <code>sortie sim --record</code>. You can also drop the file on this page.
            </p>
            {error && (
              <p class="warning lines" role="alert">
                {picked?.name} cannot be replayed. {capital(error.message)}
              </p>
            )}
            <div class="row">
              <FilePicker primary onPick={onPick}>
                Choose a record
              </FilePicker>
            </div>
          </div>
        </main>
      )}
    </div>
  );
}

/** The replay and review of a game on this server. pupil is the seat whose turns the review lists first. */
function ServedReplay({ id, pupil, ...props }: Props & { id: string; pupil?: Seat }) {
  useTitle(props.reviewing ? "Review" : "Replay");
  const { value, error } = useLoad(id, async () => {
    const source = servedSource(id);
    return { source, replay: await source.replay() };
  });
  const another = (
    <a class="button" href={link("replay")}>
      <Icon name="upload" />
      <span>Open a file</span>
    </a>
  );
  return value ? <Viewer {...value} {...props} {...{ pupil, another }} /> : <Pending error={error} />;
}

/** The replay of a finished game on this server or, with no id, of a file. */
export function ReplayPage({ id, detail, ...props }: Props & { id: string; detail?: string }) {
  return id ? <ServedReplay {...props} id={id} pupil={detail ? Number(detail) : undefined} /> : <RecordOpener {...props} />;
}
