import { useMemo, useState } from "preact/hooks";
import type { Highlight } from "../api/coach";
import type { Replay } from "../api/types";
import { at } from "../model/list";
import { HUMAN } from "../model/players";
import type { Table } from "../model/table";
import type { Seat } from "../model/wire";
import { bookmark, useBookmark } from "../replay/bookmark";
import type { Reel } from "../replay/Reel";
import type { RecordSource } from "../replay/source";
import type { useTakenPosition } from "../replay/useTakenPosition";
import { courseOf, stopOf } from "./course";
import { ReviewPanel, ReviewProgress } from "./ReviewPanel";
import { useLesson } from "./useLesson";
import { useReview } from "./useReview";

interface Viewing {
  source: RecordSource;
  replay: Replay;
  table: Table;
  reel: Reel;
  cursor: number;
  onSeek: (cursor: number) => void;
  taking: ReturnType<typeof useTakenPosition>;
  /** Whether the review has been asked for. */
  wanted: boolean;
  /** Whose turns to list first. */
  pupil?: Seat;
  /** Called when a turn is put on the map. */
  onShow: () => void;
}

/** The review beside a replay: its panel and, while one of its turns is shown, that turn's scene and dock. */
export function useCoach({ source, replay, table, reel, cursor, onSeek, taking, wanted, pupil, onShow }: Viewing) {
  const finished = replay.result.ending !== "unfinished";
  const asked = useReview(source, wanted && finished);
  const { review, caveat = "" } = asked.status ?? {};
  const course = useMemo(() => (review ? courseOf(review, replay) : []), [review, replay]);
  const cursors = useMemo(() => course.map(({ step }) => reel.afterStep(step)), [course, reel]);
  const person = replay.seats.findIndex(({ strategy }) => strategy === HUMAN);
  const [left] = useState(bookmark.get);
  const first = left?.seat ?? pupil;
  const [seat, setSeat] = useState(first !== undefined && replay.seats[first] ? first : Math.max(0, person));
  const [turn, pick] = useState(left?.turn);
  const highlight = review?.seats.flatMap(({ costliest, best }) => [...costliest, best]).find((h) => h && h.turn === turn);
  const picked = review && highlight && { highlight, stop: stopOf(course, review, highlight) };
  useBookmark({ seat, turn });
  // Going anywhere else in the replay puts the turn away.
  if (picked && cursors[picked.stop] !== cursor) pick(undefined);
  const step = picked ? at(course, picked.stop).step : 0;
  const lesson = useLesson(table, picked?.highlight, {
    busy: taking.busy,
    onAnalyse: () => taking.analyse(step),
    onTryAgain: () => taking.tryAgain(step, picked?.highlight.seat ?? seat),
    onClose: () => pick(undefined),
  });
  if (!finished) return { panel: <p class="muted empty">The game is unfinished. It can be reviewed once it is over.</p> };
  if (!review) return { panel: <ReviewProgress {...asked} /> };

  const show = (highlight: Highlight) => {
    onSeek(at(cursors, stopOf(course, review, highlight)));
    pick(highlight.turn);
    onShow();
  };
  const panel = (
    <ReviewPanel
      {...{ table, review, course, caveat, seat }}
      capped={replay.result.ending === "capped"}
      reached={Math.max(
        0,
        cursors.findLastIndex((stop) => stop <= cursor),
      )}
      onSeek={(stop) => onSeek(at(cursors, stop))}
      onSeat={setSeat}
      shown={picked?.highlight}
      onShow={show}
    />
  );
  return { panel, lesson };
}
