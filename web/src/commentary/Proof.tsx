import { hasCards, hasDice } from "../model/table";
import type { Rules } from "../model/wire";
import { list } from "../model/words";
import { CopyField } from "../ui/CopyField";

/** Names what a game leaves to chance. */
export const chanceIn = (rules: Rules): string =>
  list(["the deal", ...(hasDice(rules) ? ["every roll"] : []), ...(hasCards(rules) ? ["every card"] : [])]);

interface Props {
  rules: Rules;
  commitment: string;
  gameKey?: string;
  /** The name of the record's download. It goes into a shell command, so no user may have chosen it. */
  file?: string;
}

/** The hash of a game's key and, once the game is over, the key and how to check the game's chance by it. */
export function Proof({ rules, commitment, gameKey, file = "FILE" }: Props) {
  return (
    <section class="stack proof">
      <h3>{hasDice(rules) ? "Fair dice" : "A fair deal"}</h3>
      <p>A secret key decides {chanceIn(rules)}. This is its SHA-256 hash, shown from the start:</p>
      <code>{commitment}</code>
      {gameKey && (
        <>
          <p>And the key, now that the game is over:</p>
          <code>{gameKey}</code>
        </>
      )}
      <p>With the record of the finished game, and the hash as you noted it at the start, run:</p>
      <CopyField label="The command that checks the record" value={`sortie replay ${file} --verify --commitment ${commitment}`} />
      <p class="muted">That proves that the key was fixed in advance. It cannot prove that the host did not look at it.</p>
    </section>
  );
}
