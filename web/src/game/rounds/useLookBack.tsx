import type { Round } from "../../api/types";
import { placeName, type Table } from "../../model/table";
import type { Territory } from "../../model/wire";
import { armies, count, list, number } from "../../model/words";
import { Button, IconButton } from "../../ui/Button";
import { useLoad } from "../../ui/useLoad";
import { useScoped } from "../../ui/useScoped";
import type { Move } from "../moves/move";
import type { Session } from "../Session";
import { balanceOf, stillOf } from "./balance";

const MOST_NAMED = 4;

function tell(table: Table, { before, resolved }: Round): Pick<Move, "detail" | "scene"> {
  const playing = before.position.seats[table.me]?.out === false;
  const balance = playing ? balanceOf(before.position, resolved.position, resolved.events, table.me) : undefined;
  const scene = stillOf(before.position, resolved.position, resolved.events, balance);
  if (!balance) {
    const [columns, changed] = [scene.arrows?.length ?? 0, scene.chosen?.length ?? 0];
    return {
      scene,
      detail: `${count(columns, "column")} marched, and ${count(changed, "territory", "territories")} changed hands.`,
    };
  }
  const named = (lands: Territory[]) =>
    lands.length > MOST_NAMED ? `${lands.length} territories` : list(lands.map((t) => placeName(table, t)));
  const { won, lost, deployed, fallen } = balance;
  return {
    scene,
    detail: (
      <>
        {won.length > 0 && <span class="gain">You won {named(won)}. </span>}
        {lost.length > 0 && <span class="setback">You lost {named(lost)}. </span>}
        {won.length + lost.length === 0 && "You won and lost no land. "}
        You deployed {armies(deployed)} and lost {number(fallen)}, leaving {number(balance.armies)}.
      </>
    ),
  };
}

/** Stepping back through the resolved rounds of a simultaneous game. The next round to be resolved brings the player back. */
export function useLookBack({ api, playback }: Session, table: Table) {
  const present = playback.state?.position;
  const last = present?.phase === "orders" ? present.round - 1 : 0;
  const [shown, show] = useScoped<number | undefined>(last, undefined);
  const { value, error, stale } = useLoad(shown?.toString(), () => api.round(shown ?? 0));
  const close = () => show(undefined);
  const button = last > 0 && playback.caughtUp && shown === undefined && (
    <IconButton icon="history" label="Look back at earlier rounds" hotkey="[" onClick={() => show(last)} />
  );
  if (shown === undefined) return { button, close };
  const told = value && tell(table, value);
  const move: Move = {
    prompt: `Looking back at round ${shown}.`,
    detail: error?.message ?? (stale ? "…" : told?.detail),
    scene: told?.scene,
    controls: (
      <>
        <span class="group">
          <IconButton icon="back" label="The round before" hotkey="[" disabled={shown === 1} onClick={() => show(shown - 1)} />
          <IconButton icon="next" label="The round after" hotkey="]" disabled={shown === last} onClick={() => show(shown + 1)} />
        </span>
        <Button icon="play" hotkey="w" disabled={stale || !value} onClick={() => value && playback.repeat(value)}>
          Watch it
        </Button>
        <Button kind="primary" onClick={close}>
          Back to round {last + 1}
        </Button>
      </>
    ),
  };
  return { button, close, move };
}
