import { useState } from "preact/hooks";
import type { Timing } from "../../api/manage";
import { playedRules, RulesEditor } from "../../home/RulesEditor";
import { TimingEditor } from "../../home/TimingEditor";
import type { Rules } from "../../model/wire";
import { capital } from "../../model/words";
import { FormDialog } from "../../ui/FormDialog";
import { useLoad } from "../../ui/useLoad";
import type { Sitting } from "../host/sitting";
import { chosenRules, forgetRulesSetAside } from "./resize";

/** The host's change of the rules and the clock, before the start. */
export function RulesDialog({ session, state, onClose }: Sitting & { onClose: () => void }) {
  const players = state.seats.length;
  const { value: chosen, error } = useLoad("chosen", () => chosenRules(state));
  const [edited, setEdited] = useState<Rules>();
  const [timing, setTiming] = useState<Timing>();
  const submit = async () => {
    if (edited) {
      await session.api.manage({ type: "rules", rules: await playedRules(players, edited) });
      forgetRulesSetAside();
    }
    if (timing) await session.api.manage({ type: "clock", ...timing });
  };
  return (
    <FormDialog title="Change the rules" action="Save" dismissal="Discard" submit={submit} onClose={onClose}>
      <h3>Time for each turn</h3>
      <TimingEditor
        timing={timing ?? { turn_seconds: state.turn_seconds, bank_seconds: state.bank_seconds }}
        onChange={setTiming}
      />
      {error && <p class="warning">{capital(error.message)}</p>}
      {chosen && <RulesEditor rules={edited ?? chosen} players={players} onChange={setEdited} />}
    </FormDialog>
  );
}
