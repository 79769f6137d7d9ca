import { useState } from "preact/hooks";
import type { Catalogue } from "../../api/types";
import { botOptions, HUMAN, STAND_IN } from "../../model/players";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field, Select } from "../../ui/Field";
import { toast } from "../../ui/Toasts";
import type { Session } from "../Session";

/** Leaving a game: for a while, to a bot, or for good. */
export function SeatActions({ session, catalogue, player }: { session: Session; catalogue: Catalogue; player: string }) {
  const [asking, setAsking] = useState<"handover" | "resign">();
  const [bot, setBot] = useState(STAND_IN);
  const close = () => setAsking(undefined);
  const handOver = (to: string) => {
    close();
    session.api.handOver(to).catch(toast);
  };
  const resign = () => {
    close();
    void session.send([{ type: "resign" }]);
  };
  return (
    <div class="row">
      {player === HUMAN ? (
        <Button icon="bot" onClick={() => setAsking("handover")}>
          Let a bot play
        </Button>
      ) : (
        <Button onClick={() => handOver(HUMAN)}>Take my seat back</Button>
      )}
      <Button icon="flag" onClick={() => setAsking("resign")}>
        Resign
      </Button>
      {asking === "handover" && (
        <Dialog title="Let a bot play your seat" onClose={close}>
          <p>
            Everyone is told. You can take the seat back for as long as the game lasts; if no other person is playing, the bots
            will soon finish it.
          </p>
          <Field label="Bot">
            <Select value={bot} options={botOptions(catalogue.strategies)} onChange={setBot} />
          </Field>
          <footer>
            <Button kind="primary" onClick={() => handOver(bot)}>
              Hand over
            </Button>
          </footer>
        </Dialog>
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
