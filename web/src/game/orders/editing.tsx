import { placeName, seatName } from "../../model/table";
import { NOBODY, type Seat } from "../../model/wire";
import { armies } from "../../model/words";
import { Amount } from "../../ui/Amount";
import { Button, IconButton } from "../../ui/Button";
import { Select } from "../../ui/Field";
import type { Move, Turn } from "../moves/move";
import { type Column, spare, withColumn, withStance } from "./draft";
import type { Draft } from "./useDraft";

/** Editing one column: how many march, and for whom. forecast is its battle if nobody else moves. */
export function editing(turn: Turn, draft: Draft, column: Column, forecast: string, done: () => void): Move {
  const { table, position, you } = turn;
  const { from, to } = column;
  const home = position.owners[to] === you.seat;
  const stances = you.may_support.map((seat): [Seat, string] => [seat, `Support ${seatName(table, seat)}`]);
  const resize = (n: number) => draft.edit(withColumn(draft.orders, from, to, n));
  const remove = () => {
    resize(0);
    done();
  };
  return {
    prompt: `Send ${armies(column.armies)} from ${placeName(table, from)} to ${placeName(table, to)}.`,
    detail: home
      ? "They will help to hold it."
      : column.for === undefined
        ? `If nobody else moves, ${forecast}.`
        : `They join ${seatName(table, column.for)}'s side there. Survivors come home.`,
    exit: <IconButton icon="bin" label="Remove this column" hotkey="x" onClick={remove} />,
    controls: (
      <>
        <Amount
          label="Armies to send"
          value={column.armies}
          least={1}
          most={column.armies + spare(turn, draft.orders, from)}
          onChange={resize}
        />
        {!home && stances.length > 0 && (
          <Select
            label="Whom they fight for"
            value={column.for ?? NOBODY}
            options={[[NOBODY, "Fight for myself"], ...stances]}
            onChange={(ally) => draft.edit(withStance(draft.orders, to, ally === NOBODY ? undefined : ally))}
          />
        )}

        <Button kind="primary" hotkey="c" onClick={done}>
          Done
        </Button>
      </>
    ),
  };
}
