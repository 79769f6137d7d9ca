import { NOBODY, type Seat } from "../model/wire";
import { link } from "../router";

/** Returns the address of a served game's review, which lists a seat's turns first. */
export const reviewLink = (id: string, seat: Seat): string => (seat === NOBODY ? link("review", id) : link("review", id, seat));
