import type { You } from "../../api/types";
import { cardBonus } from "../../model/choices";
import { at } from "../../model/list";
import { placeName, type Table } from "../../model/table";
import type { CardSymbol } from "../../model/wire";
import { armies, capital } from "../../model/words";

const EMBLEMS: Record<CardSymbol, string> = {
  infantry:
    "M13 2h6l.6 5H21v1.4h-2.2a2.9 2.9 0 0 1-5.6 0H12.4zM12 12.5h8l2 1.5V4l.8-2.5.8 2.5v18H22v-4l-2-1v4l-.6 8H21v1.5h-4.2L16 22l-.8 8.5H11V29h1.6l-.6-8H9.8v-6z",
  cavalry:
    "M8 30v-2.5h1.5c0-5 4.5-6.5 5.5-11-2 1.5-4 1-5.5 3.3-1 .8-2.2.4-2.3-.4-1.4.3-2.7-.9-2.2-2.4 1.5-2.5 3.5-5 4-7.5l2.3-2L11 3l3 2.6L15.5 2.5l1.7 3.3C24 7 26.5 14 25.5 27.5H27V30z",
  artillery:
    "M3.5 15.5L27 6l2.2 4.6-9.7 5.2a8 8 0 0 0-10.5 4.7l-2.5 1c-3 .5-5-4-3-6zM16 16.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zm0 2.2a4.3 4.3 0 1 1 0 8.6 4.3 4.3 0 0 1 0-8.6zm0 2.5a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6zM8.4 23l.8 3.5L2 29.5 1 27.5z",
  wild: "M16 2l4 9.5 10.3.9-7.8 6.8 2.3 10L16 24l-8.8 5.3 2.3-10.1-7.8-6.8L12 11.5z",
};

export function CardFace({ symbol, name, bonus = 0 }: { symbol: CardSymbol; name: string; bonus?: number }) {
  return (
    <span class={`card ${symbol}`} title={`${capital(symbol)}: ${name}`}>
      <svg viewBox="0 0 32 32" role="img" aria-label={symbol}>
        <path d={EMBLEMS[symbol]} />
      </svg>
      <span>{name}</span>
      {bonus > 0 && <b title={`You hold this territory: trading the card puts ${armies(bonus)} on it`}>+{bonus}</b>}
    </span>
  );
}

/** A card of a hand. One that would put armies on its territory says how many. */
export function Card({ table, you, card }: { table: Table; you: You; card: number }) {
  const { symbol, territory } = at(table.map.cards, card);
  return (
    <CardFace symbol={symbol} name={territory < 0 ? capital(symbol) : placeName(table, territory)} bonus={cardBonus(you, card)} />
  );
}
