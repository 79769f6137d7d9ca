import { useEffect } from "preact/hooks";
import { api } from "../../api/client";
import type { State } from "../../api/types";
import { mySeats } from "../../memory";
import { seatsHere } from "./sharing";

/** Keeps the numbers of this browser's seats right while a lobby moves people about, and forgets those that it frees. */
export function useReseating(state: State | undefined, own: string | undefined) {
  const order = state?.lobby ? JSON.stringify(state.seats.map(({ name, joined }) => [name, joined])) : undefined;
  useEffect(() => {
    const here = state && order ? seatsHere(state.id) : [];
    if (here.length === 0 || (here.length === 1 && here[0]?.seat === state?.you?.seat)) return;
    let wanted = true;
    api.summaries(here.map(({ id, secret }) => ({ id, secret }))).then(
      ({ games }) => {
        if (!wanted) return;
        const found = games.some(({ status }) => status !== "missing");
        const seats = mySeats.get().flatMap((known) => {
          const game = games[here.findIndex(({ id, secret }) => id === known.id && secret === known.secret)];
          if (game?.status === "missing") return found && known.secret !== own ? [] : [known];
          return [{ ...known, seat: game?.seat ?? known.seat }];
        });
        mySeats.set(seats);
      },
      () => {}, // it is tried again at the next change or visit
    );
    return () => {
      wanted = false;
    };
  }, [order]);
}
