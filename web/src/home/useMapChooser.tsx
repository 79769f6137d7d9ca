import type { Catalogue, ServedMap } from "../api/types";
import { ArtworkSwitch } from "../board/Artwork";
import { MapPicture } from "../board/MapPicture";
import { count } from "../model/words";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { Select } from "../ui/Field";
import { FilePicker } from "../ui/FilePicker";
import { Gallery } from "./Gallery";
import { useChosenMap } from "./useChosenMap";

/** Loads the map chosen for a new game, and returns it, once it is there, with the panel in which it is chosen. */
export function useMapChooser(catalogue: Catalogue) {
  const { value, error, stale, id, options, members, choose, chooseMember, add } = useChosenMap(catalogue);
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
        {members.length > 0 && (
          <div class="row">
            <Select
              label="Map in the upload"
              value=""
              options={[["", "Choose a map…"], ...members.map((name): [string, string] => [name, name])]}
              onChange={chooseMember}
            />
          </div>
        )}
        <Gallery maps={catalogue.maps} chosen={id} onChoose={choose} />
        <div class="row">
          <Select label="Map" value={id} options={options} onChange={choose} />
          {id.startsWith("random:") && <Button onClick={() => choose(id)}>Another</Button>}
          <FilePicker multiple onPick={add}>
            Upload
          </FilePicker>
          {value && <ArtworkSwitch geometry={value.geometry} />}
        </div>
        <small class="muted">Upload a Conquest or Domination map: a .zip, or a .map with its cards and images.</small>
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
