import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Catalogue, ServedMap } from "../api/types";
import { ArtworkSwitch } from "../board/Artwork";
import { MapPicture } from "../board/MapPicture";
import { capital, count } from "../model/words";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { Select } from "../ui/Field";
import { FilePicker } from "../ui/FilePicker";
import { useLoad } from "../ui/useLoad";
import { Gallery } from "./Gallery";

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
        {value && <About served={value} catalogue={catalogue} />}
        {error && (
          <p class="warning lines" role="alert">
            {error.message}
          </p>
        )}
        <Gallery maps={catalogue.maps} chosen={source.id} onChoose={(id) => choose(id)} />
        <div class="row">
          <Select label="Map" value={source.id} options={options} onChange={(id) => choose(id)} />
          {source.id.startsWith("random:") && <Button onClick={() => choose(source.id)}>Another</Button>}
          <FilePicker multiple onPick={(files) => choose("upload", files)}>
            Upload
          </FilePicker>
          {value && <ArtworkSwitch geometry={value.geometry} />}
        </div>
        <small class="muted">
          Upload a Conquest or Domination map as a .zip, or choose its .map file together with its cards and images.
        </small>
      </div>
    </div>
  );
  return { map: stale ? undefined : value, panel };
}

/** So many warnings are always shown; the rest are folded. */
const PLAIN_WARNINGS = 4;

function About({ served: { id, map, warnings }, catalogue }: { served: ServedMap; catalogue: Catalogue }) {
  const listed = catalogue.maps.find((each) => each.id === id);
  const folded = warnings.slice(PLAIN_WARNINGS);
  return (
    <>
      <p>
        {count(map.territories.length, "territory", "territories")} in {count(map.continents.length, "continent")}.
        {listed && "about" in listed && ` ${listed.about}. Best for ${listed.players.join(" to ")} players.`}
      </p>
      {warnings.length > 0 && <p class="warning lines">{warnings.slice(0, PLAIN_WARNINGS).join("\n")}</p>}
      {folded.length > 0 && (
        <details>
          <summary>{count(folded.length, "more warning")}</summary>
          <p class="warning lines">{folded.join("\n")}</p>
        </details>
      )}
    </>
  );
}
