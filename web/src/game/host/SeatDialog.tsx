import { useState } from "preact/hooks";
import { at } from "../../model/list";
import { HUMAN, STAND_IN } from "../../model/players";
import { readSpec, writeSpec } from "../../model/strategy";
import type { Seat } from "../../model/wire";
import { Choice } from "../../ui/Choice";
import { FormDialog } from "../../ui/FormDialog";
import { BotPicker } from "./BotPicker";
import type { Sitting } from "./sitting";

type Remedy = "finish" | "bot" | "link";

/** What the host can do with another's seat during a game. */
export function SeatDialog({ session, catalogue, state, seat, onClose }: Sitting & { seat: Seat; onClose: () => void }) {
  const { name, player, person, must_act } = at(state.seats, seat);
  const inPerson = player === HUMAN;
  const stalled = inPerson && must_act && !state.paused;
  // What the host saw on opening this: a turn that has moved on since is not stalled.
  const [{ version }] = useState(state);
  const [remedy, setRemedy] = useState<Remedy>(stalled ? "finish" : "bot");
  const [spec, setSpec] = useState(readSpec(inPerson ? STAND_IN : player));
  const remedies: [Remedy, string][] = [
    ["bot", inPerson ? "A bot" : "Another bot"],
    ["link", person ? "A new link" : "A newcomer"],
  ];
  if (stalled || remedy === "finish") remedies.unshift(["finish", "This turn"]);
  const actions = { finish: "Finish the turn", bot: inPerson ? "Let the bot play" : "Change the bot", link: "Make the link" };
  const submit = () =>
    session.api.manage(
      remedy === "finish"
        ? { type: remedy, seat, version }
        : remedy === "bot"
          ? { type: remedy, seat, player: writeSpec(spec) }
          : { type: remedy, seat },
    );
  return (
    <FormDialog title={`The seat of ${name}`} action={actions[remedy]} submit={submit} onClose={onClose}>
      <Choice label="What to do" value={remedy} options={remedies} onChange={setRemedy} />
      {remedy === "finish" && <p>A stand-in finishes this turn for {name}, without attacking.</p>}
      {remedy === "bot" && <BotPicker catalogue={catalogue} spec={spec} onChange={setSpec} />}
      {remedy === "bot" && person && <p>{name} can take the seat back at any time.</p>}
      {remedy === "link" && (
        <p>
          {person
            ? `For ${name}, if the link is lost, or for a newcomer. The old link stops working.`
            : "You get a link by which a friend takes this seat. The bot plays until then."}{" "}
          The new link shows this seat's cards and private chat, so if a third person is playing, somebody else must agree.
        </p>
      )}
      <small class="muted">Everyone is told.</small>
    </FormDialog>
  );
}
