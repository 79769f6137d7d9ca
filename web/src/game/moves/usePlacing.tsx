import { choicesOf, placesFor } from "../../model/choices";
import { reinforced } from "../../model/holdings";
import { sum } from "../../model/list";
import type { Territory } from "../../model/wire";
import { armies } from "../../model/words";
import { Button, IconButton } from "../../ui/Button";
import { useScoped } from "../../ui/useScoped";
import { Trade } from "../cards/Trade";
import { added, additionBadges, Handful } from "./handful";
import type { Move, Turn } from "./move";

/** Trading cards and placing armies, which stay on this page until they are confirmed. */
export function usePlacing(turn: Turn | undefined): Move | undefined {
  const version = turn?.state.version ?? 0;
  const [history, setHistory] = useScoped<Map<Territory, number>[]>(version, []);
  const [handful, setHandful] = useScoped(version, 1);
  if (turn?.position.phase === "trade") {
    return {
      stage: "Place",
      prompt: "You hold too many cards: trade a set.",
      controls: <Trade turn={turn} primary />,
    };
  }
  if (turn?.position.phase !== "place") return undefined;

  const { position, you, play } = turn;
  const placed = history.at(-1) ?? new Map<Territory, number>();
  const left = you.to_place - sum([...placed.values()]);
  const places = placesFor(you, "place");
  const canTrade = choicesOf(you, "trade").length > 0;
  return {
    stage: "Place",
    prompt: left > 0 ? `Place ${armies(left)} on your territories.` : "Confirm where you placed your armies.",
    detail: canTrade
      ? "You hold a set of cards, which you can trade before you confirm."
      : left > 0
        ? "Pick the ringed ones. Nothing is final until you confirm."
        : "Or undo, to place them elsewhere.",
    scene: { holdings: reinforced(position, placed), choices: left > 0 ? places : [], badges: additionBadges(placed) },
    pick(t, gesture) {
      if (t === undefined || !places.includes(t)) return;
      const there = placed.get(t) ?? 0;
      const change = added(gesture, handful, left, there);
      if (change !== 0) setHistory([...history, new Map([...new Map(placed).set(t, there + change)].filter(([, n]) => n > 0))]);
    },
    controls: (
      <>
        {canTrade && <Trade turn={turn} />}
        <Handful total={you.to_place} value={handful} onChange={setHandful} />
        <IconButton
          icon="undo"
          label="Undo"
          hotkey="u"
          disabled={history.length === 0}
          onClick={() => setHistory(history.slice(0, -1))}
        />
        <Button
          kind="primary"
          hotkey="c"
          disabled={left > 0}
          onClick={() => play(...[...placed].map(([to, n]) => ({ type: "place" as const, to, armies: n })))}
        >
          Confirm
        </Button>
      </>
    ),
  };
}
