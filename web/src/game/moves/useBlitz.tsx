import { useLayoutEffect, useState } from "preact/hooks";
import { at } from "../../model/list";
import { placeName, seatName, type Table } from "../../model/table";
import type { Position } from "../../model/wire";
import { Button } from "../../ui/Button";
import { untilStop } from "./advice";
import { type Blitz, isBlitz, nextOfBlitz } from "./blitz";
import type { Move, ServedTurn } from "./move";

/** A blitz that the page carries out roll by roll, because the defender has asked to choose its dice. */
export function useBlitz(turn: ServedTurn | undefined, table: Table, position: Position) {
  const [inHand, setInHand] = useState<{ blitz: Blitz; round: number; sending?: boolean }>();
  const stop = () => setInHand(undefined);
  useLayoutEffect(() => {
    if (!inHand || inHand.sending) return;
    if (position.turn !== table.me || position.round !== inHand.round) return stop();
    if (!turn?.session.ready) return;
    const next = nextOfBlitz(turn.you, inHand.blitz);
    if (!next) return stop();
    setInHand(isBlitz(next) ? undefined : { ...inHand, sending: true });
    void turn.session.play([next]).then((made) => setInHand((now) => (made && now ? { ...now, sending: false } : undefined)));
  });
  const begin = (blitz: Blitz) => turn?.session.ready && setInHand({ blitz, round: position.round });
  if (!inHand) return { begin };

  const { from, to, stop_at } = inHand.blitz;
  const move: Move = {
    stage: "Attack",
    prompt:
      position.phase === "defend"
        ? `Waiting for ${seatName(table, at(position.owners, to))} to choose dice.`
        : `Attacking ${placeName(table, to)}…`,
    detail: `Your blitz goes on roll by roll, ${untilStop(stop_at)}.`,
    scene: { chosen: [from, to], spotlight: [from, to], follow: [to, from], arrows: [{ from, to, seat: table.me }] },
    controls: (
      <Button hotkey="x" onClick={stop}>
        Stop after this roll
      </Button>
    ),
  };
  return { begin, move };
}
