import { choicesOf, placesFor } from "../../model/choices";
import { reinforced } from "../../model/holdings";
import { sum } from "../../model/list";
import { armies } from "../../model/words";
import { Button, IconButton } from "../../ui/Button";
import { useScoped } from "../../ui/useScoped";
import { Trade } from "../cards/Trade";
import { added, additionBadges, Handful } from "./handful";
import type { Move, Turn } from "./move";
import { type Drop, fitted, placedBy, spellOf } from "./placement";
import { useWork } from "./work";

/** The armies that are placed and not yet confirmed. */
export function usePlacement(turn: Turn | undefined) {
  const spell = turn ? spellOf(turn.position, turn.you.seat) : "";
  const [kept, setDrops] = useWork<Drop[]>(turn, "placing", [], spell);
  const you = turn?.position.phase === "place" ? turn.you : undefined;
  const drops = you ? fitted(kept, placesFor(you, "place"), you.to_place) : [];
  const placed = placedBy(drops);
  return {
    spell,
    drops,
    setDrops,
    placed,
    left: (you?.to_place ?? 0) - sum([...placed.values()]),
    actions: [...placed].map(([to, n]) => ({ type: "place" as const, to, armies: n })),
  };
}

export type Placement = ReturnType<typeof usePlacement>;

/** Trading cards and placing armies, which stay in this browser until they are confirmed. */
export function usePlacing(
  turn: Turn | undefined,
  { spell, drops, setDrops, placed, left, actions }: Placement,
): Move | undefined {
  const [handful, setHandful] = useScoped(spell, 1);
  if (turn?.position.phase === "trade") {
    return {
      stage: "Place",
      prompt: "You hold too many cards: trade a set.",
      controls: <Trade turn={turn} primary />,
    };
  }
  if (turn?.position.phase !== "place") return undefined;

  const { position, you, play } = turn;
  const places = placesFor(you, "place");
  const canTrade = choicesOf(you, "trade").length > 0;
  return {
    stage: "Place",
    prompt:
      left > 0
        ? `Place ${armies(left)} on your ${turn.table.teams ? "team's " : ""}territories.`
        : "Confirm where you placed your armies.",
    detail: canTrade
      ? "You hold a set of cards, which you can trade before you confirm."
      : left > 0
        ? "Pick the ringed ones. Nothing is final until you confirm."
        : "Or undo, to place them elsewhere.",
    scene: { holdings: reinforced(position, placed), choices: left > 0 ? places : [], badges: additionBadges(placed) },
    pick(t, gesture) {
      if (t === undefined || !places.includes(t)) return;
      const change = added(gesture, handful, left, placed.get(t) ?? 0);
      if (change !== 0) setDrops([...drops, [t, change]]);
    },
    controls: (
      <>
        {canTrade && <Trade turn={turn} />}
        <Handful total={you.to_place} value={handful} onChange={setHandful} />
        <IconButton
          icon="undo"
          label="Undo"
          hotkey="u"
          disabled={drops.length === 0 || !turn.ready}
          onClick={() => setDrops(drops.slice(0, -1))}
        />
        <Button kind="primary" hotkey="c" disabled={left > 0} onClick={() => play(...actions)}>
          Confirm
        </Button>
      </>
    ),
  };
}
