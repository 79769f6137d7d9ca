import { placeName, seatName } from "../../model/table";
import { NOBODY, type Seat } from "../../model/wire";
import { armies } from "../../model/words";
import { Amount } from "../../ui/Amount";
import { Button, IconButton } from "../../ui/Button";
import { Select } from "../../ui/Field";
import { SUPPORTERS_FATE } from "../../variants/drafts";
import type { Move, Turn } from "../moves/move";
import { type Column, isFriendly, mostFor, resized, staying, withColumn, withStance } from "./draft";
import type { Draft } from "./useDraft";

/** Editing one column: how many march, and for whom. forecast is its battle if nobody else moves. */
export function editing(turn: Turn, draft: Draft, column: Column, forecast: string, done: () => void): Move {
  const { table, you } = turn;
  const { from, to } = column;
  const owner = turn.position.owners[to] ?? NOBODY;
  const home = owner === you.seat;
  const transfer = !home && isFriendly(turn, to);
  const stances = you.may_support.map((seat): [Seat, string] => [seat, `Support ${seatName(table, seat)}`]);
  const resize = (n: number) => draft.edit(resized(turn, draft.orders, from, to, n), `${from}:${to}`);
  const remove = () => {
    draft.edit(withColumn(draft.orders, from, to, 0));
    done();
  };
  const left = staying(turn, draft.orders, from);
  const purpose = home
    ? "They will help to hold it."
    : column.for === undefined
      ? transfer
        ? `They become ${seatName(table, owner)}'s.`
        : `If ${table.teams ? "no rival" : "nobody else"} moves, ${forecast}.`
      : `They join ${seatName(table, column.for)}'s side there; ${SUPPORTERS_FATE}.`;
  return {
    prompt: `Send ${armies(column.armies)} from ${placeName(table, from)} to ${placeName(table, to)}.`,
    detail: `${purpose} ${left === 1 ? "1 stays" : `${left || "None"} stay`} at home.`,
    exit: <IconButton icon="bin" label="Remove this column" hotkey="x" onClick={remove} />,
    controls: (
      <>
        <Amount
          key={`${from}:${to}`}
          label="Armies to send"
          value={column.armies}
          least={1}
          most={mostFor(turn, draft.orders, from, to)}
          onChange={resize}
          onProblem={turn.onProblem}
          onEnter={done}
        />
        {!home && stances.length > 0 && (
          <Select
            label="Whom they fight for"
            value={column.for ?? NOBODY}
            options={[[NOBODY, transfer ? "Hand them over" : "Fight for myself"], ...stances]}
            onChange={(ally) => draft.edit(withStance(draft.orders, to, ally === NOBODY ? undefined : ally))}
          />
        )}

        <Button kind="primary" hotkey="c" disabled={turn.problem !== undefined} onClick={done}>
          Done
        </Button>
      </>
    ),
  };
}
