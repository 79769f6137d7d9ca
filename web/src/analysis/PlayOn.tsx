import { useState } from "preact/hooks";
import type { Look } from "../api/coach";
import { begin } from "../home/begin";
import { LevelChoice } from "../home/LevelChoice";
import { level } from "../memory";
import { HUMAN } from "../model/players";
import { hasDice } from "../model/table";
import type { Palette, Seat } from "../model/wire";
import { Check, Field, Select } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { Mark } from "../ui/Mark";
import { useStored } from "../ui/stored";

interface Props {
  /** By seat. */
  palette: Palette;
  look: Look;
  seat: Seat;
  /** By seat, the bot that played it, if this server has that bot. */
  bots?: (string | undefined)[];
  title?: string;
  onClose: () => void;
}

/** Starts a game against bots from a position. */
export function PlayOn({ palette, look, seat: offered, bots = [], title = "Play on against bots", onClose }: Props) {
  const { study, standings } = look;
  const living = study.names.flatMap((name, s): [Seat, string][] => (standings[s]?.out ? [] : [[s, name]]));
  const [seat, setSeat] = useState(living.some(([s]) => s === offered) ? offered : (living[0]?.[0] ?? offered));
  const [same, setSame] = useState(true);
  const strength = useStored(level);
  const rivals = living.map(([s]) => s).filter((s) => s !== seat);
  const players = study.names.map((_, s) => (s === seat ? HUMAN : (same && bots[s]) || strength));
  const start = () => begin({ players, from: study, title: `From round ${study.position.round}` });
  return (
    <FormDialog title={title} action="Play" submit={start} onClose={onClose}>
      <p>A new game begins in this position{hasDice(study.rules) && ", with new dice"}.</p>
      <div class="row bottom play-as">
        <Mark palette={palette} seat={seat} />
        <Field label="You play">
          <Select value={seat} options={living} onChange={setSeat} />
        </Field>
      </div>
      {rivals.some((s) => bots[s]) && (
        <Check checked={same} onChange={setSame}>
          The same bots as before
        </Check>
      )}
      {rivals.some((s) => !same || !bots[s]) && <LevelChoice />}
    </FormDialog>
  );
}
