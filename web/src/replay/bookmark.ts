// Where in a replay its viewer is, kept in the browser's history for when they reload or come back.

import { useLayoutEffect } from "preact/hooks";

/** Browsers allow only about three changes of their history a second. */
const REST_MS = 400;

interface Bookmark {
  step: number;
  reviewed: boolean;
}

export const bookmark = {
  get: (): Bookmark | undefined => history.state?.bookmark,
  set: (place: Bookmark) => history.replaceState({ ...history.state, bookmark: place }, ""),
};

/** Marks the place whenever the viewer rests at it. */
export function useBookmark({ step, reviewed }: Bookmark) {
  useLayoutEffect(() => {
    const { href } = location;
    const timer = setTimeout(() => location.href === href && bookmark.set({ step, reviewed }), REST_MS);
    return () => clearTimeout(timer);
  }, [step, reviewed]);
}
