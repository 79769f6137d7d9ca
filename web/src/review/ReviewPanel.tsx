import { useMemo } from "preact/hooks";
import { PlanSteps } from "../analysis/PlanSteps";
import type { Highlight, Review } from "../api/coach";
import { at } from "../model/list";
import { hasDice, hasFog, isSimultaneous, seatName, type Table } from "../model/table";
import type { Seat } from "../model/wire";
import { capital, count, percent } from "../model/words";
import { Plot } from "../replay/Plot";
import { Button } from "../ui/Button";
import { Mark } from "../ui/Mark";
import { sides } from "../variants/teams";
import { points, type Stop, stopOf } from "./course";
import type { useReview } from "./useReview";

/** How far a review has come, or why it has failed. */
export function ReviewProgress({ status, error, retry }: ReturnType<typeof useReview>) {
  const { ahead = 0, done = 0, total = 0 } = status ?? {};
  return (
    <div class="settings">
      {error ? (
        <>
          <p class="warning" role="alert">
            The game cannot be reviewed. {capital(error.message)}
          </p>
          <Button onClick={retry}>Try again</Button>
        </>
      ) : (
        <div class="stack">
          <h3>The coach is going through the game</h3>
          <progress aria-label="Turns reviewed" max={total || 1} value={done} />
          <small>
            {ahead > 0 ? `Waiting for ${count(ahead, "other review")}.` : total > 0 ? `Turn ${done} of ${total}` : "Beginning…"}
          </small>
        </div>
      )}
    </div>
  );
}

interface Props {
  table: Table;
  review: Review;
  course: Stop[];
  caveat: string;
  /** Whether the game was ended by its round limit. */
  capped: boolean;
  /** The stop that the board stands at or has last passed. */
  reached: number;
  onSeek: (stop: number) => void;
  /** The player whose turns are listed. */
  seat: Seat;
  onSeat: (seat: Seat) => void;
  shown?: Highlight;
  onShow: (highlight: Highlight) => void;
}

const turnWord = (table: Table) => (isSimultaneous(table.rules) ? "round" : "turn");

/** Whether dice or cards had a part in the game. */
const hasLuck = (table: Table, review: Review) =>
  hasDice(table.rules) || review.seats.some(({ luck, card_luck }) => luck + card_luck !== 0);

function Chances({ table, review, course, capped, reached, onSeek, seat }: Props) {
  const aim = capped ? "coming first" : "winning";
  const nameOf = (stop: number) => {
    const [turn] = at(course, stop).turns;
    if (!turn) return "At the end";
    return isSimultaneous(table.rules)
      ? `Before round ${turn.round}`
      : `Round ${turn.round}, before ${seatName(table, turn.seat)}`;
  };
  const { turns, chances } = at(course, reached);
  const turn = turns.length > 1 ? turns.find((other) => other.seat === seat) : turns[0];
  const samples = useMemo(() => course.map((stop) => stop.chances), [course]);
  const seats = sides(table).map((side) => at(side, 0));
  return (
    <div class="stack">
      <Plot
        table={table}
        title={`Chance of ${aim}`}
        description={`Each player's chance of ${aim}, by ${turnWord(table)}`}
        seats={seats}
        samples={samples}
        top={1}
        format={(chance) => percent(chance)}
        nameOf={nameOf}
        end={`Round ${review.turns.at(-1)?.round ?? 1}`}
        along={reached}
        now={{ name: nameOf(reached), values: chances }}
        flags={at(review.seats, seat).costliest.map((highlight) => ({ sample: stopOf(course, review, highlight), seat }))}
        onSeek={onSeek}
      />
      {hasLuck(table, review) && (
        <small>
          {turn
            ? `Change for ${seatName(table, turn.seat)}: ${points(turn.play)} by play, ${points(turn.luck + turn.card_luck)} by luck.`
            : `Pick a ${turnWord(table)} on the chart to part it into play and luck.`}
        </small>
      )}
    </div>
  );
}

function Verdicts({ table, review, seat, onSeat }: Props) {
  const lucky = hasLuck(table, review);
  return (
    <div class="verdicts">
      <p aria-hidden="true">
        <span>In points of chance</span>
        <span>Loss a {turnWord(table)}</span>
        <span>Of own chance</span>
        {lucky && <span>Luck in all</span>}
      </p>
      {review.seats.map(({ loss, loss_share, luck, card_luck }, s) => {
        const [lost, fortune] = [(100 * loss).toFixed(1), luck + card_luck];
        return (
          <button key={s} type="button" aria-pressed={s === seat} onClick={() => onSeat(s)}>
            <span class="who">
              <Mark palette={table.palette} seat={s} />
              <span class="name">{seatName(table, s)}</span>
            </span>
            <span class="unseen">points lost a {turnWord(table)}:</span>
            <b>{lost}</b>
            <span class="unseen">of own chance:</span>
            <b>{percent(loss_share)}</b>
            {lucky && <span class="unseen">points of luck:</span>}
            {lucky && (
              <b
                class={Math.abs(fortune) < review.noise ? undefined : fortune > 0 ? "good" : "bad"}
                title={`Dice ${points(luck)}, cards ${points(card_luck)}`}
              >
                {points(fortune)}
              </b>
            )}
          </button>
        );
      })}
    </div>
  );
}

/** A game's review: the chances, each player's play and luck, and one player's costliest and best turns. */
export function ReviewPanel(props: Props) {
  const { table, review, caveat, seat, shown, onShow } = props;
  if (review.turns.length === 0) {
    return <p class="settings">The game ended before its first turn, so there is nothing to review.</p>;
  }
  const { costliest, best } = at(review.seats, seat);
  const [name, word] = [seatName(table, seat), turnWord(table)];
  const moment = (highlight: Highlight, change: number) => (
    <div key={highlight.turn}>
      <button type="button" class="moment" aria-pressed={highlight === shown} onClick={() => onShow(highlight)}>
        <b>Round {highlight.round}</b>
        <b class={change < 0 ? "bad" : "good"}>{points(change)}</b>
        <span>{highlight.reason}</span>
      </button>
      {highlight === shown && highlight.better && <PlanSteps plan={highlight.better} />}
    </div>
  );
  return (
    <div class="settings review">
      <Chances {...props} />
      <Verdicts {...props} />
      <section class="stack">
        <h3>
          {name}'s costliest {word}s
        </h3>
        {costliest.length > 0 && <small>In points short of the best plan found.</small>}
        {costliest.map((highlight) => moment(highlight, -highlight.loss))}
        {costliest.length === 0 && <p class="muted">None cost more than the coach can be sure of.</p>}
      </section>
      {best && (
        <section class="stack">
          <h3>
            {name}'s best {word}
          </h3>
          {moment(best, best.gain)}
        </section>
      )}
      <small>
        {caveat} A {word}'s cost is how far it fell short of the best plan found
        {hasDice(table.rules) && ", whatever the dice then did"}.
        {hasFog(table.rules) && " It is judged by what the fog let the player see, so it can disagree with the chart."}
        {table.teams && " Teammates share their team's chance, and its luck, whoever rolled or drew."}
      </small>
    </div>
  );
}
