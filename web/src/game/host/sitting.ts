import type { Manage } from "../../api/manage";
import type { Catalogue, State } from "../../api/types";
import type { Table } from "../../model/table";
import { useTask } from "../../ui/useTask";
import type { Session } from "../Session";

/** A game as one viewer has it now, for the controls that manage it. */
export interface Sitting {
  session: Session;
  catalogue: Catalogue;
  table: Table;
  state: State;
}

/** Sends one request to manage the game at a time, and shows a refusal. */
export function useManage(session: Session): [busy: boolean, manage: (request: Manage) => void] {
  const [busy, run] = useTask();
  return [busy, (request) => run(() => session.api.manage(request))];
}

export const peopleIn = (state: State): number => state.seats.filter((seat) => seat.person).length;
