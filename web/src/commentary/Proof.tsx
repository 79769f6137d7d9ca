import { CopyField } from "../ui/CopyField";

/** The hash of a game's key and, once the game is over, the key and how to check the dice by it. */
export function Proof({ commitment, gameKey }: { commitment: string; gameKey?: string }) {
  return (
    <section class="stack proof">
      <h3>Fair dice</h3>
      <p>Every roll and card follows from a secret key. This is its SHA-256 hash, shown from the start:</p>
      <code>{commitment}</code>
      {gameKey && (
        <>
          <p>And the key, now that the game is over:</p>
          <code>{gameKey}</code>
        </>
      )}
      <p>With the record of the finished game, and the hash as you noted it at the start, run:</p>
      <CopyField label="The command that checks the record" value={`sortie replay FILE --verify --commitment ${commitment}`} />
      <p class="muted">That proves that the dice were fixed in advance. It cannot prove that the host did not look at them.</p>
    </section>
  );
}
