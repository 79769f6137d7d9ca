import { coachApi, type Look, type Study } from "../api/coach";
import type { Catalogue } from "../api/types";
import { capital } from "../model/words";
import { fullLink } from "../router";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/CopyField";
import { FilePicker } from "../ui/FilePicker";
import { Icon } from "../ui/Icon";
import { QrCode } from "../ui/QrCode";
import { toast } from "../ui/Toasts";
import { useLoad } from "../ui/useLoad";
import { edit, editing, putOnTheBoard } from "./history";
import { packed } from "./link";
import { coloursOf, emptied } from "./study";
import type { Looking } from "./useLook";

/** A camera cannot read a longer link off a screen. */
const LONGEST_IN_QR = 1000;

/** Puts a position file on the board, or says by its name and lines what is wrong with it. */
export async function openPosition(file: File, map: string) {
  const { study, warnings } = await coachApi.read(file, map).catch((error: Error) => {
    throw new Error(
      `${file.name} cannot be opened.\n${capital(error.message.replace(/^position:(\d+)/gm, "Line $1").replace(/^position: /, ""))}`,
    );
  });
  putOnTheBoard(study);
  toast(warnings.at(-1)?.replace(/^position:(\d+)/, "Line $1") ?? `Opened ${file.name}.`);
}

export function SaveFile({ look: { file, position } }: { look: Look }) {
  return (
    <a
      class="button"
      href={`data:text/plain;charset=utf-8,${encodeURIComponent(file)}`}
      download={`sortie-round-${position.round}.txt`}
    >
      <Icon name="download" />
      Save the position file
    </a>
  );
}

function Link({ catalogue, look }: { catalogue: Catalogue; look: Look }) {
  const { value: code, stale } = useLoad(look.file, () => packed(look.file));
  if (!code || stale) return null;
  const address = fullLink(
    catalogue.address,
    "analysis",
    code,
    coloursOf(look.study).join(""),
    encodeURIComponent(look.study.map),
  );
  return (
    <>
      <CopyField label="Link to this position" value={address} />
      {address.length <= LONGEST_IN_QR && (
        <details>
          <summary>Show it as a QR code</summary>
          <QrCode label="The link as a QR code" value={address} />
        </details>
      )}
    </>
  );
}

interface Props {
  catalogue: Catalogue;
  study: Study;
  looking: Looking;
  /** Why the last file could not be opened. */
  refusal?: string;
  onOpen: (file: File | undefined) => void;
  onCleared: () => void;
}

/** The ways for a position to leave the board, and for another to come. */
export function Share({ catalogue, study, looking: { look, error }, refusal, onOpen, onCleared }: Props) {
  const clear = () => {
    edit((s) => emptied(s, s.map, study.position.owners.length));
    editing.set(true);
    onCleared();
  };
  return (
    <div class="settings">
      {refusal && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it must be scrollable by keyboard
        <p class="warning lines" role="alert" tabIndex={0}>
          {refusal}
        </p>
      )}
      <div class="stack">
        <h3>This position</h3>
        {look ? (
          <>
            <Link catalogue={catalogue} look={look} />
            <SaveFile look={look} />
            <small>Both show every card that you have named.</small>
          </>
        ) : (
          <p class="muted">
            {error ? `It cannot be shared yet: ${error.message}.` : "It can be shared once the player whose turn it is has land."}
          </p>
        )}
      </div>
      <div class="stack">
        <h3>Another position</h3>
        <FilePicker onPick={([file]) => onOpen(file)}>Open a position file</FilePicker>
        <Button icon="bin" onClick={clear}>
          Clear the board
        </Button>
        <small>Take back, on the map, undoes either.</small>
      </div>
    </div>
  );
}
