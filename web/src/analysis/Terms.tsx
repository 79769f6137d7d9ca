import { useState } from "preact/hooks";
import type { Study } from "../api/coach";
import type { Catalogue, ServedMap } from "../api/types";
import { RulesEditor } from "../home/RulesEditor";
import { useMapChooser } from "../home/useMapChooser";
import { capital } from "../model/words";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { edit, editing } from "./history";
import { emptied } from "./study";

function MapDialog({ catalogue, onClose }: { catalogue: Catalogue; onClose: () => void }) {
  const { map, panel } = useMapChooser(catalogue);
  const use = () => {
    if (map) edit((study) => (study.map === map.id ? study : emptied(study, map.id, map.map.territories.length)));
    editing.set(true);
    onClose();
  };
  return (
    <Dialog title="Another map" onClose={onClose}>
      {panel}
      <p class="muted">Another map begins empty. Take back returns to this one.</p>
      <footer>
        <Button kind="primary" disabled={!map} onClick={use}>
          Use this map
        </Button>
      </footer>
    </Dialog>
  );
}

/** The study's map and rules. */
export function Terms({ catalogue, drawn, study }: { catalogue: Catalogue; drawn: ServedMap; study: Study }) {
  const [choosing, setChoosing] = useState(false);
  return (
    <div class="settings">
      <div class="row spread">
        <b class="name">{capital(drawn.map.name)}</b>
        <Button icon="globe" onClick={() => setChoosing(true)}>
          Another map
        </Button>
      </div>
      <RulesEditor rules={study.rules} players={study.names.length} onChange={(rules) => edit((s) => ({ ...s, rules }))} />
      {choosing && <MapDialog catalogue={catalogue} onClose={() => setChoosing(false)} />}
    </div>
  );
}
