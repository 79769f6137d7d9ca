import type { Replay } from "../api/types";
import { chanceIn } from "../commentary/Proof";
import type { Rules } from "../model/wire";
import { Button } from "../ui/Button";

/** What the check of a record's dice and cards against its key has found. */
export function Verdict({ replay: { verified, failure }, rules }: { replay: Replay; rules: Rules }) {
  if (verified) return <p class="verified">The server has checked {chanceIn(rules)} against the key.</p>;
  if (failure) return <p class="warning">This record fails the check, at {failure.message}.</p>;
  return (
    <p class="warning">
      Every move follows the rules. The game is unfinished, so its key is not published and cannot be checked yet.
    </p>
  );
}

/** Says under the board that a record has been tampered with. onShow goes to the move in question. */
export function Forgery({ failure, onShow }: { failure: NonNullable<Replay["failure"]>; onShow: (step: number) => void }) {
  const { message, step, round } = failure;
  return (
    <div class="forgery" role="alert">
      <p>
        <b>This record fails the check{round !== undefined && ` in round ${round}`}.</b> At {message}.
      </p>
      {step !== undefined && <Button onClick={() => onShow(step)}>Show the move</Button>}
    </div>
  );
}
