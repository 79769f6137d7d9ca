// The analysis board's position with all that led to it. The browser keeps it.
import type { Study } from "../api/coach";
import type { GameEvent, Territory } from "../model/wire";
import { link } from "../router";
import { stored } from "../ui/stored";

const MOST_KEPT = 300;
/** Browsers give a site a few megabytes, which the seats' secrets need more. */
const MOST_TERRITORIES_KEPT = 60_000;

interface Entry {
  study: Study;
  /** What happened, if it was a move. */
  events?: GameEvent[];
  /** The territory that was entered. */
  touched?: Territory;
  /** Changes in a row on one topic, such as the letters of a name, are undone together. */
  topic?: string;
}

export interface History {
  entries: Entry[];
  /** The index of the entry that is shown. Those after it have been undone. */
  at: number;
}

export const history = stored<History>("analysis", { entries: [], at: -1 });

/** Whether the board is being set up, and not played on. */
export const editing = stored("analysis-editing", true);

export function extended({ entries, at }: History, entry: Entry): History {
  const continues = entry.topic !== undefined && entry.topic === entries[at]?.topic && at === entries.length - 1;
  const room = Math.min(MOST_KEPT, Math.floor(MOST_TERRITORIES_KEPT / entry.study.position.owners.length));
  const next = [...entries.slice(0, continues ? at : at + 1), entry].slice(-room);
  return { entries: next, at: next.length - 1 };
}

export const record = (entry: Entry) => history.set(extended(history.get(), entry));

/** Changes the study that is shown. */
export function edit(change: (study: Study) => Study, notes: Omit<Entry, "study"> = {}) {
  const { entries, at } = history.get();
  const before = entries[at]?.study;
  const study = before && change(before);
  if (study && JSON.stringify(study) !== JSON.stringify(before)) record({ study, ...notes });
}

/** Puts a study on the analysis board, and returns the board's address. Undo brings back what was there. */
export function putOnTheBoard(study: Study): string {
  const { entries, at } = history.get();
  if (JSON.stringify(entries[at]?.study) !== JSON.stringify(study)) record({ study });
  editing.set(false);
  return link("analysis");
}

/** Returns the events of the moves that have led to the entry shown, back to the last change of another kind. */
export function logOf({ entries, at }: History): GameEvent[] {
  const shown = entries.slice(0, at + 1);
  return shown.slice(shown.findLastIndex(({ events }) => !events) + 1).flatMap(({ events = [] }) => events);
}
