import { api, ask, gameApi } from "../api/client";
import type { Look, ReviewStatus } from "../api/coach";
import type { Replay } from "../api/types";
import type { Seat } from "../model/wire";

/** A recorded game, wherever it is kept. */
export interface RecordSource {
  /** Returns its replay, with a seat as that seat saw it. */
  replay(seat?: Seat): Promise<Replay>;
  /** Returns the position after so many of the replay's steps. */
  position(step: number): Promise<Look>;
  /** Asks for its review. */
  review(): Promise<ReviewStatus>;
  /** Where its record can be had. */
  download?: string;
  /** What that is saved as. */
  fileName?: string;
}

export function servedSource(id: string): RecordSource {
  const [game, path] = [gameApi(id), `/games/${encodeURIComponent(id)}`];
  return {
    replay: game.replay,
    position: (step) => ask(`${path}/position?step=${step}`),
    review: () => ask(`${path}/review`, { body: {} }),
    download: game.recordAddress,
    fileName: game.recordName,
  };
}

export const fileSource = (record: Blob): RecordSource => ({
  replay: (seat) => api.replayOf(record, seat),
  position: (step) => ask(`/replays/position?step=${step}`, { body: record }),
  review: () => ask("/reviews", { body: record }),
});
