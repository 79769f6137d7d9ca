import { useState } from "preact/hooks";
import { at } from "../../model/list";
import { HUMAN, STAND_IN } from "../../model/players";
import { readSpec, writeSpec } from "../../model/strategy";
import { count } from "../../model/words";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field, Select } from "../../ui/Field";
import { FormDialog } from "../../ui/FormDialog";
import { BotPicker } from "../host/BotPicker";
import { peopleIn, type Sitting } from "../host/sitting";

const [UNTIL_I_AM_BACK, AT_FULL_SPEED] = [0, -1];
const TURNS = [1, 2, 3, 5, 10];

function HandoverDialog({ session, catalogue, state, table, onClose }: Sitting & { onClose: () => void }) {
  const { player } = at(state.seats, table.me);
  const [spec, setSpec] = useState(readSpec(player === HUMAN ? STAND_IN : player));
  const [turns, setTurns] = useState(UNTIL_I_AM_BACK);
  const terms: [number, string][] = [
    [UNTIL_I_AM_BACK, "Until I take the seat back"],
    ...TURNS.map((n): [number, string] => [n, count(n, "turn")]),
    [AT_FULL_SPEED, "To the end, without waiting for me"],
  ];
  const submit = () =>
    session.api.handOver({ player: writeSpec(spec), paced: turns !== AT_FULL_SPEED, turns: Math.max(turns, 0) });
  return (
    <FormDialog title="Let a bot play your seat" action="Hand over" submit={submit} onClose={onClose}>
      <BotPicker catalogue={catalogue} spec={spec} onChange={setSpec} />
      <Field label="For how long">
        <Select value={turns} options={terms} onChange={setTurns} />
      </Field>
      <p>
        {peopleIn(state) > 1 && "Everyone is told. "}
        {turns === AT_FULL_SPEED
          ? "Once no other person is playing, the bots finish the game within seconds."
          : "You can take the seat back at any time. While no other person is playing, the game goes on only as you watch it."}
      </p>
    </FormDialog>
  );
}

/** Leaving a game: for a while, to a bot, by agreement, or for good. */
export function SeatActions(sitting: Sitting) {
  const { session, state, table } = sitting;
  const [asking, setAsking] = useState<"handover" | "draw" | "resign">();
  const close = () => setAsking(undefined);
  const resign = () => {
    close();
    void session.send([{ type: "resign" }]);
  };
  const rivals = state.seats.some(({ person }, seat) => person && seat !== table.me && !state.position?.seats[seat]?.out);
  return (
    <div class="row">
      <Button icon="bot" onClick={() => setAsking("handover")}>
        {at(state.seats, table.me).player === HUMAN ? "Let a bot play" : "Change my bot"}
      </Button>
      {rivals && (
        <Button disabled={state.proposals.some(({ type }) => type === "draw")} onClick={() => setAsking("draw")}>
          Offer a draw
        </Button>
      )}
      <Button icon="flag" onClick={() => setAsking("resign")}>
        Resign
      </Button>
      {asking === "handover" && <HandoverDialog {...sitting} onClose={close} />}
      {asking === "draw" && (
        <FormDialog title="Offer a draw?" action="Offer it" submit={() => session.api.manage({ type: "draw" })} onClose={close}>
          <p>
            If every person still in the game agrees, it ends and all who are left share first place. The offer stands until the
            end of the next round.
          </p>
        </FormDialog>
      )}
      {asking === "resign" && (
        <Dialog title="Resign?" onClose={close}>
          <p>Your armies turn neutral, and you cannot come back.</p>
          <footer>
            <Button onClick={close}>Play on</Button>
            <Button kind="danger" onClick={resign}>
              Yes, resign
            </Button>
          </footer>
        </Dialog>
      )}
    </div>
  );
}
