import { choicesOf, rangeFor } from "../../model/choices";
import { placeName, seatName } from "../../model/table";
import type { Territory } from "../../model/wire";
import { armies } from "../../model/words";
import { Amount } from "../../ui/Amount";
import { Button, IconButton } from "../../ui/Button";
import type { Move, Turn } from "./move";
import { transferScene } from "./transfer";
import { useWork } from "./work";

/** The one move that may end a turn. */
export function useFortifying(turn: Turn | undefined): Move | undefined {
  const [chosen, choose] = useWork<{ from?: Territory; to?: Territory; moved?: number }>(turn, "fortifying", {});
  if (turn?.position.phase !== "fortify") return undefined;

  const { table, you, play } = turn;
  const { from, to } = chosen;
  const single = table.rules.fortify !== "unlimited";
  const ways = choicesOf(you, "fortify");
  const sources = ways.flatMap((way) => way.from ?? []);
  const ends = (t: Territory | undefined) => ways.find((way) => way.from === t)?.to ?? [];
  const reachable = ends(from);
  const drawing = { ends, onDraw: (from: Territory, to: Territory) => choose({ from, to }) };
  const pick = (t: Territory | undefined) => {
    if (t !== undefined && reachable.includes(t)) choose({ ...chosen, to: t });
    else choose(t !== undefined && t !== from && sources.includes(t) ? { from: t } : {});
  };
  const finish = (
    <Button kind="primary" hotkey="e" onClick={() => play({ type: "end_turn" })}>
      End turn
    </Button>
  );
  if (from === undefined) {
    return {
      stage: "Fortify",
      prompt: sources.length > 0 ? "Move armies, or end your turn." : "End your turn.",
      detail:
        sources.length > 0
          ? `${single ? "You get one move" : "You may make several moves"}. Pick the territory that they leave.`
          : "None of your armies can move.",
      scene: { choices: sources, drawing },
      pick,
      controls: finish,
    };
  }
  const lit = [from, ...reachable];
  const allowed = to === undefined ? undefined : rangeFor(you, "fortify", "armies", { from, to });
  if (to === undefined || !allowed) {
    return {
      stage: "Fortify",
      prompt: `Pick where to move armies from ${placeName(table, from)}.`,
      scene: { choices: reachable, spotlight: lit, chosen: [from], follow: lit, closely: true, drawing },
      pick,
      controls: finish,
    };
  }
  const moved = Math.min(chosen.moved ?? Infinity, allowed.max);
  const owner = turn.position.owners[to] ?? you.seat;
  const confirm = () => play({ type: "fortify", from, to, armies: moved });
  return {
    stage: "Fortify",
    prompt: `Move ${armies(moved)} from ${placeName(table, from)} to ${placeName(table, to)}.`,
    detail: [owner !== you.seat && `They become ${seatName(table, owner)}'s.`, single && "This ends your turn."]
      .filter(Boolean)
      .join(" "),
    scene: { ...transferScene(turn, from, to, moved), choices: reachable, spotlight: lit, drawing },
    pick,
    controls: (
      <>
        <Amount
          key={from}
          onProblem={turn.onProblem}
          onEnter={confirm}
          label="Armies to move"
          value={moved}
          least={allowed.min}
          most={allowed.max}
          onChange={(n) => choose({ ...chosen, moved: n })}
        />
        <IconButton icon="close" label="Cancel this move" onClick={() => choose({})} />
        <Button kind="primary" hotkey="c" disabled={turn.problem !== undefined} onClick={confirm}>
          Fortify
        </Button>
      </>
    ),
  };
}
