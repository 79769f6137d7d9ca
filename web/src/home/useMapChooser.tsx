import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Catalogue, ServedMap } from "../api/types";
import { MapPicture } from "../board/MapPicture";
import { capital, count } from "../model/words";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { Select } from "../ui/Field";
import { FilePicker } from "../ui/FilePicker";
import { useLoad } from "../ui/useLoad";

const RANDOM_SIZES = [12, 24, 42, 80, 150];

type Source = { id: string; files?: File[]; attempt: number };

/** Loads the map chosen for a new game, and returns it, once it is there, with the panel in which it is chosen. */
export function useMapChooser(catalogue: Catalogue) {
  const [source, setSource] = useState<Source>({ id: "classic", attempt: 0 });
  const choose = (id: string, files?: File[]) => setSource({ id, files, attempt: source.attempt + 1 });
  const { value, error, stale } = useLoad(String(source.attempt), () =>
    source.files ? api.upload(source.files) : api.map(source.id),
  );
  const options: [string, string][] = [
    ...catalogue.maps.map(({ id, name }): [string, string] => [id, capital(name)]),
    ...RANDOM_SIZES.map((size): [string, string] => [`random:${size}`, `Random, ${size} territories`]),
  ];
  if (source.files) options.push([source.id, value && !stale ? value.map.name : "Your upload"]);
  const panel = (
    <div class="panel flush map-chooser">
      <div class={classes("preview", stale && "loading")}>
        {value && <MapPicture drawn={value} palette={catalogue.palette} />}
      </div>
      <div class="stack">
        <div class="row">
          <Select label="Map" value={source.id} options={options} onChange={(id) => choose(id)} />
          {source.id.startsWith("random:") && <Button onClick={() => choose(source.id)}>Another</Button>}
          <FilePicker multiple onPick={(files) => choose("upload", files)}>
            Upload
          </FilePicker>
        </div>
        {error && (
          <p class="warning lines" role="alert">
            {error.message}
          </p>
        )}
        {value && <About served={value} />}
        <small class="muted">
          Upload a Conquest or Domination .map file, together with its cards file and index image if it has them.
        </small>
      </div>
    </div>
  );
  return { map: stale ? undefined : value, panel };
}

function About({ served: { map, warnings } }: { served: ServedMap }) {
  return (
    <>
      <p>
        {count(map.territories.length, "territory", "territories")} in {count(map.continents.length, "continent")}.
      </p>
      {warnings.length > 0 && (
        <details>
          <summary>{count(warnings.length, "warning")}</summary>
          <p class="warning lines">{warnings.join("\n")}</p>
        </details>
      )}
    </>
  );
}
