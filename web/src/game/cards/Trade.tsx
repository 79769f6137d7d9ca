import { useState } from "preact/hooks";
import { cardBonus } from "../../model/choices";
import { at, best } from "../../model/list";
import { placeName } from "../../model/table";
import { armies } from "../../model/words";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field, Select } from "../../ui/Field";
import type { Turn } from "../moves/move";
import { Card } from "./Card";

/** Returns the set that brings most armies and, of those, spends the fewest wilds. */
function bestSet({ table, you }: Turn) {
  return best(you.sets, ({ cards, pays }) => {
    const extra = Math.max(...cards.map((card) => cardBonus(you, card)));
    return pays + extra - cards.filter((card) => at(table.map.cards, card).symbol === "wild").length / 2;
  });
}

function TradeDialog({ turn, onClose }: { turn: Turn; onClose: () => void }) {
  const { table, position, you, play } = turn;
  const face = (card: number) => at(table.map.cards, card);
  const earnsBonus = (card: number) => cardBonus(you, card) > 0;
  const [chosen, setChosen] = useState(bestSet(turn)?.cards ?? []);
  const set = you.sets.find(({ cards }) => cards.every((card) => chosen.includes(card)));
  const bonuses = chosen.filter(earnsBonus);
  const [bonus] = bonuses;
  const toggle = (card: number) =>
    setChosen(chosen.includes(card) ? chosen.filter((c) => c !== card) : [...chosen, card].slice(-3));
  const trade = () => {
    play({ type: "trade", cards: chosen });
    onClose();
  };
  return (
    <Dialog title="Trade cards" onClose={onClose}>
      <p>A set is three alike, one of each, or any three with a wild.</p>
      <div class="cards large">
        {at(position.seats, you.seat).cards.map((card) => (
          <button key={card} type="button" aria-pressed={chosen.includes(card)} onClick={() => toggle(card)}>
            <Card table={table} you={you} card={card} />
          </button>
        ))}
      </div>
      {set && bonus !== undefined && bonuses.length === 1 && (
        <p>
          {cardBonus(you, bonus)} more armies go to {placeName(table, face(bonus).territory)}, which you hold.
        </p>
      )}
      {set && bonus !== undefined && bonuses.length > 1 && (
        <Field label={`${cardBonus(you, bonus)} more armies go to`}>
          <Select
            value={bonus}
            options={bonuses.toSorted().map((card) => [card, placeName(table, face(card).territory)])}
            onChange={(card) => setChosen([card, ...chosen.filter((c) => c !== card)])}
          />
        </Field>
      )}
      <footer>
        <Button kind="primary" disabled={!set} onClick={trade}>
          {set ? `Trade for ${armies(set.pays)}` : "Choose a set"}
        </Button>
      </footer>
    </Dialog>
  );
}

/** The button that opens the player's hand, with its best set chosen. */
export function Trade({ turn, primary }: { turn: Turn; primary?: boolean }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button kind={primary ? "primary" : undefined} icon="card" hotkey="t" onClick={() => setOpen(true)}>
        Trade +{bestSet(turn)?.pays}
      </Button>
      {open && <TradeDialog key={turn.position.sets_traded} turn={turn} onClose={() => setOpen(false)} />}
    </>
  );
}
