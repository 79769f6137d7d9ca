import { useState } from "preact/hooks";
import { api, gameApi } from "../api/client";
import { at } from "../model/list";
import type { Palette } from "../model/wire";
import { capital } from "../model/words";
import { link } from "../router";
import { FilePicker } from "../ui/FilePicker";
import { Pending } from "../ui/Pending";
import { useLoad } from "../ui/useLoad";
import { useTitle } from "../ui/useTitle";
import { Viewer } from "./Viewer";

function RecordOpener({ palette }: { palette: Palette }) {
  const [picked, setPicked] = useState<{ file: File; attempt: number }>();
  const open = (file: File | undefined) => file && setPicked({ file, attempt: (picked?.attempt ?? 0) + 1 });
  const { value, error, stale } = useLoad(picked && String(picked.attempt), async () => picked && api.replayOf(picked.file));
  useTitle(picked ? `${picked.file.name} · Replay` : "Replay");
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
        <Viewer
          replay={value}
          loadSight={(seat) => api.replayOf(picked.file, seat)}
          palette={palette}
          another={<FilePicker onPick={onPick}>Open another</FilePicker>}
        />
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
                {picked?.file.name} cannot be replayed. {capital(error.message)}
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

function ServedReplay({ palette, id }: { palette: Palette; id: string }) {
  useTitle("Replay");
  const game = gameApi(id);
  const { value, error } = useLoad(id, game.replay);
  const another = (
    <a class="button" href={link("replay")}>
      Open a file
    </a>
  );
  return value ? (
    <Viewer replay={value} loadSight={game.replay} palette={palette} download={game.recordAddress} another={another} />
  ) : (
    <Pending error={error} />
  );
}

/** The replay of a finished game on this server or, with no id, of a file. */
export function ReplayPage({ palette, id }: { palette: Palette; id: string }) {
  return id ? <ServedReplay palette={palette} id={id} /> : <RecordOpener palette={palette} />;
}
