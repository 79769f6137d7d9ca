import { useEffect, useMemo, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Catalogue } from "../api/types";
import { mySeats } from "../memory";
import type { Table } from "../model/table";
import { NOBODY } from "../model/wire";
import { Pending } from "../ui/Pending";
import { useLoad } from "../ui/useLoad";
import { Game } from "./Game";
import { Lobby } from "./Lobby";
import { Session } from "./Session";
import { useTurnNotice } from "./useTurnNotice";

interface Props {
  catalogue: Catalogue;
  id: string;
  /** Which of this browser's seats to play, if it has several. */
  seat?: number;
  invite?: string;
}

function useSession(id: string, seat: number | undefined): Session {
  const [, setTick] = useState(0);
  const [restarts, setRestarts] = useState(0);
  const session = useMemo(() => {
    const seats = mySeats.get().filter((known) => known.id === id);
    const mine = seats.find((known) => known.seat === seat) ?? seats[0];
    return new Session(id, mine?.secret || undefined, () => setTick((tick) => tick + 1));
  }, [id, seat, restarts]);
  if (session.rewound) setRestarts(restarts + 1);
  useEffect(() => {
    void session.open();
    return () => session.close();
  }, [session]);
  return session;
}

/** A game from its lobby to its end. */
export function GamePage({ catalogue, id, seat, invite }: Props) {
  const session = useSession(id, seat);
  const { latest } = session;
  const { state, position, holdings } = session.playback;
  const { value: drawn, error } = useLoad(latest?.map, () => api.map(latest?.map ?? ""));
  useTurnNotice(latest);
  const names = latest?.seats.map(({ name }) => name) ?? [];
  // Of a game's settings, only the names change.
  const table = useMemo(
    (): Table | undefined =>
      drawn && latest && { ...drawn, palette: catalogue.palette, rules: latest.rules, names, me: latest.you?.seat ?? NOBODY },
    [drawn, names.join("\n")],
  );

  if (session.error || error || !table || !latest) return <Pending error={session.error ?? error} />;
  return (
    <>
      {!session.connected && (
        <p class="offline" role="status">
          Connection lost. Reconnecting…
        </p>
      )}
      {latest.status === "waiting" ? (
        <Lobby session={session} state={latest} table={table} catalogue={catalogue} invite={invite} />
      ) : position && holdings ? (
        <Game
          {...{ session, table, catalogue, position, holdings }}
          state={state?.position ? state : undefined}
          latest={latest}
        />
      ) : (
        <Pending />
      )}
    </>
  );
}
