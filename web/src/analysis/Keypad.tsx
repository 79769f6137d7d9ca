import { range } from "../model/list";
import { seatName, type Table, tint } from "../model/table";
import type { Seat } from "../model/wire";
import { armies } from "../model/words";
import { useHotkey } from "../ui/hotkey";
import { Icon } from "../ui/Icon";
import { Mark } from "../ui/Mark";

interface ChipsProps {
  table: Table;
  label: string;
  seats: Seat[];
  value: Seat;
  onChange: (seat: Seat) => void;
  onAdd?: () => void;
}

/** A row of players to choose one from. The key P goes to the next. */
export function Chips({ table, label, seats, value, onChange, onAdd }: ChipsProps) {
  useHotkey("p", (e) => onChange(seats.at((seats.indexOf(value) + (e.shiftKey ? -1 : 1)) % seats.length) ?? value));
  return (
    <fieldset class="chips" aria-label={label}>
      {seats.map((seat) => (
        <button
          key={seat}
          type="button"
          style={tint(table.palette, seat)}
          aria-label={seatName(table, seat)}
          aria-pressed={seat === value}
          onClick={() => onChange(seat)}
        >
          <Mark palette={table.palette} seat={seat} />
          <span class="name">{seatName(table, seat)}</span>
        </button>
      ))}
      {onAdd && (
        <button type="button" class="add" aria-label="Add a player" title="Add a player" onClick={onAdd}>
          <Icon name="plus" />
        </button>
      )}
    </fieldset>
  );
}

// Unlike a Button, a key counts every tap of a quick run.
function Key({ text, label, hotkey, onPress }: { text: string; label: string; hotkey?: string; onPress: () => void }) {
  useHotkey(hotkey, (e) => e.repeat || onPress());
  return (
    <button type="button" class="button" aria-label={label} aria-keyshortcuts={hotkey} onClick={onPress}>
      {text}
    </button>
  );
}

interface Props {
  /** What is added to the keys 1 to 10. */
  tens: number;
  onTens: (tens: number) => void;
  onEnter: (armies: number) => void;
  onMore: () => void;
}

/** Enters up to ten armies by one tap, and each further ten by one more. */
export function Keypad({ tens, onTens, onEnter, onMore }: Props) {
  return (
    <fieldset class="keypad" aria-label="Armies">
      {range(10).map((i) => {
        const n = tens + i + 1;
        return <Key key={i} text={String(n)} label={armies(n)} hotkey={i < 9 ? String(i + 1) : "x"} onPress={() => onEnter(n)} />;
      })}
      <Key text="+10" label="+10 armies" hotkey="t" onPress={() => onTens(tens + 10)} />
      {tens > 0 ? (
        <Key text="−10" label="−10 armies" onPress={() => onTens(tens - 10)} />
      ) : (
        <Key text="…" label="Any number, neutral or empty" onPress={onMore} />
      )}
    </fieldset>
  );
}
