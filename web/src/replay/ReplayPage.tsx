import { useState } from "preact/hooks";
import { api, gameApi } from "../api/client";
import { at } from "../model/list";
import type { Palette } from "../model/wire";
import { capital } from "../model/words";
import { FilePicker } from "../ui/FilePicker";
import { Pending } from "../ui/Pending";
import { useLoad } from "../ui/useLoad";
import { useTitle } from "../ui/useTitle";
import { Viewer } from "./Viewer";

function RecordOpener({ palette }: { palette: Palette }) {
  const [picked, setPicked] = useState<{ file: File; attempt: number }>();
  const open = (file: File | undefined) => file && setPicked({ file, attempt: (picked?.attempt ?? 0) + 1 });
  const { value, error, stale } = useLoad(picked && String(picked.attempt), async () => picked && api.replayOf(picked.file));
  if (value) return <Viewer replay={value} palette={palette} />;
  if (picked && stale) return <Pending />;
  return (
    <main
      class="centred"
      onDragOver={(e) => e.preventDefault()}
      onDrop={(e) => {
        e.preventDefault();
        open(e.dataTransfer?.files[0]);
      }}
    >
      <div class="panel notice">
        <h1>Replay a record</h1>
        <p>
          Open a game that you downloaded here, saved from <code>sortie play</code> or recorded with{" "}
          <code>sortie sim --record</code>. You can also drop the file on this page.
        </p>
        {error && (
          <p class="warning lines" role="alert">
            {capital(error.message)}
          </p>
        )}
        <div class="row">
          <FilePicker primary onPick={(files) => open(at(files, 0))}>
            Choose a record
          </FilePicker>
        </div>
      </div>
    </main>
  );
}

/** The replay of a finished game on this server or, with no id, of a file. */
export function ReplayPage({ palette, id }: { palette: Palette; id: string }) {
  useTitle("Replay");
  const game = gameApi(id);
  const { value, error } = useLoad(id || undefined, game.replay);
  if (!id) return <RecordOpener palette={palette} />;
  return value ? <Viewer replay={value} palette={palette} download={game.recordAddress} /> : <Pending error={error} />;
}
