// Where in a replay its viewer is, kept in the browser's history for when they reload or come back.

import { useLayoutEffect } from "preact/hooks";
import type { Seat } from "../model/wire";

/** Browsers allow only about three changes of their history a second. */
const REST_MS = 400;

interface Bookmark {
  step?: number;
  reviewed?: boolean;
  /** Whose turns the review lists. */
  seat?: Seat;
  /** The reviewed turn that is on the map. */
  turn?: number;
}

export const bookmark = {
  get: (): Bookmark | undefined => history.state?.bookmark,
  /** Changes the parts given. */
  set: (place: Bookmark) => history.replaceState({ ...history.state, bookmark: { ...bookmark.get(), ...place } }, ""),
};

/** Marks the place whenever the viewer rests at it. */
export function useBookmark(place: Bookmark) {
  useLayoutEffect(() => {
    const { href } = location;
    const timer = setTimeout(() => location.href === href && bookmark.set(place), REST_MS);
    return () => clearTimeout(timer);
  }, [JSON.stringify(place)]);
}
