import type { Study } from "../api/coach";
import { CardFace } from "../game/cards/Card";
import { at } from "../model/list";
import { placeName, seatName, type Table } from "../model/table";
import type { CardSymbol, Seat } from "../model/wire";
import { capital } from "../model/words";
import { Stepper } from "../ui/Amount";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Select } from "../ui/Field";
import { edit } from "./history";
import { freeCards, nameableCards, withCard, withoutCard, withSeat, withSymbol } from "./study";

const SYMBOLS: CardSymbol[] = ["infantry", "cavalry", "artillery", "wild"];

/** Sets a player's cards: by symbol, by territory, or only how many. */
export function HandDialog({ table, study, seat, onClose }: { table: Table; study: Study; seat: Seat; onClose: () => void }) {
  const { map } = table;
  const { cards, hidden_cards } = at(study.position.seats, seat);
  const free = freeCards(study, map);
  const nameOf = (card: number) => {
    const { symbol, territory } = at(map.cards, card);
    return territory < 0 || study.by_symbol?.includes(card) ? capital(symbol) : placeName(table, territory);
  };
  const byTerritory = nameableCards(study, map)
    .map((card) => ({ card, ...at(map.cards, card) }))
    .filter(({ territory }) => territory >= 0)
    .map(({ card, symbol, territory }): [number, string] => [card, `${placeName(table, territory)} (${symbol})`])
    .sort(([, a], [, b]) => a.localeCompare(b));
  return (
    <Dialog title={`${seatName(table, seat)}'s cards`} onClose={onClose}>
      <div class="cards held">
        {cards.map((card) => (
          <button
            key={card}
            type="button"
            aria-label={`Remove ${nameOf(card)}`}
            onClick={() => edit((s) => withoutCard(s, seat, card))}
          >
            <CardFace symbol={at(map.cards, card).symbol} name={nameOf(card)} />
          </button>
        ))}
        <p class="muted">{cards.length > 0 ? "Pick a card to take it away." : "No card is named."}</p>
      </div>
      <h3>Add a card</h3>
      <div class="cards">
        {SYMBOLS.map((symbol) => (
          <button
            key={symbol}
            type="button"
            aria-label={`Add ${symbol}`}
            disabled={!free.some((card) => at(map.cards, card).symbol === symbol)}
            onClick={() => edit((s) => withSymbol(s, map, seat, symbol))}
          >
            <CardFace symbol={symbol} name={capital(symbol)} />
          </button>
        ))}
      </div>
      <Select
        label="Add a card by its territory"
        value={-1}
        options={[[-1, "Or by its territory, which can earn armies"], ...byTerritory]}
        onChange={(card) => card >= 0 && edit((s) => withCard(s, map, seat, card))}
      />
      <div class="row spread">
        <span>Cards that you cannot see</span>
        <Stepper
          label="Unknown cards"
          value={hidden_cards}
          least={0}
          most={Math.max(free.length, hidden_cards)}
          onChange={(n) => edit((s) => withSeat(s, seat, { hidden_cards: n }), { topic: `unknown ${seat}` })}
        />
      </div>
      <footer>
        <Button kind="primary" onClick={onClose}>
          Done
        </Button>
      </footer>
    </Dialog>
  );
}
