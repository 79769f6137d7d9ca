// Where in a replay its viewer was on leaving it, kept in the browser's history for when they come back.

interface Bookmark {
  step: number;
  reviewed: boolean;
}

export const bookmark = {
  get: (): Bookmark | undefined => history.state?.bookmark,
  set: (place: Bookmark) => history.replaceState({ ...history.state, bookmark: place }, ""),
};
