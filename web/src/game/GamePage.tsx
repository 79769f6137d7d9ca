import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { api, Refusal } from "../api/client";
import type { Catalogue, Seated } from "../api/types";
import { forget } from "../memory";
import { coloured, type Table } from "../model/table";
import { NOBODY } from "../model/wire";
import { Pending } from "../ui/Pending";
import { useLoad } from "../ui/useLoad";
import { teamsOf } from "../variants/teams";
import { useReseating } from "./device/useReseating";
import { Game } from "./Game";
import type { Sitting } from "./host/sitting";
import { TableBar } from "./host/TableBar";
import { Abandoned, Lobby } from "./Lobby";
import { Session } from "./Session";
import { Unseated } from "./Unseated";
import { useTurnNotice } from "./useTurnNotice";

interface Props {
  catalogue: Catalogue;
  id: string;
  /** Absent for a spectator. */
  seated?: Seated;
  invite?: string;
  /** More lines for the bar above the game. */
  bar?: (sitting: Sitting) => ComponentChildren;
  /** Called when the seat has turned out to be lost, and has been forgotten. */
  onForget?: () => void;
}

function useSession(id: string, secret: string | undefined): Session {
  const [, setTick] = useState(0);
  const [restarts, setRestarts] = useState(0);
  const session = useMemo(() => {
    return new Session(id, secret, () => setTick((tick) => tick + 1));
  }, [id, secret, restarts]);
  if (session.rewound) setRestarts(restarts + 1);
  useEffect(() => {
    void session.open();
    return () => session.close();
  }, [session]);
  return session;
}

/** A game from its lobby to its end. */
export function GamePage({ catalogue, id, seated, invite, bar, onForget }: Props) {
  const session = useSession(id, seated?.secret);
  const { latest } = session;
  const { state, position, holdings } = session.playback;
  const { value: drawn, error } = useLoad(latest?.map, () => api.map(latest?.map ?? ""));
  useTurnNotice(latest);
  useReseating(latest, seated?.secret);
  const colours = latest?.seats.map(({ colour }) => colour);
  const names = latest?.seats.map(({ name }) => name) ?? [];
  const teams = teamsOf(latest?.standings);
  // The table is made anew only when what it holds changes, as it can in a lobby.
  const table = useMemo(
    (): Table | undefined =>
      drawn &&
      latest && {
        ...drawn,
        palette: coloured(catalogue.palette, colours),
        rules: latest.rules,
        names,
        teams,
        me: latest.you?.seat ?? NOBODY,
      },
    [drawn, JSON.stringify([names, teams, colours, latest?.rules, latest?.you?.seat])],
  );

  if (seated && session.error instanceof Refusal && session.error.status === 401) {
    const giveUp = () => {
      forget(seated);
      onForget?.();
    };
    return <Unseated invited={invite !== undefined} onForget={giveUp} />;
  }
  if (session.error || error || !table || !latest) return <Pending error={session.error ?? error} />;
  if (latest.cancelled && !latest.position) return <Abandoned />;
  const sitting = { session, catalogue, table, state: latest };
  return (
    <>
      {session.connected && latest.clocks_stopped && (
        <p class="offline" role="status">
          The server cannot store moves. The clocks stand still until it can.
        </p>
      )}
      {!session.connected && (
        <p class="offline" role="status">
          Connection lost. Reconnecting…
        </p>
      )}
      <TableBar {...sitting} invited={invite !== undefined}>
        {bar?.(sitting)}
      </TableBar>
      {latest.status === "waiting" ? (
        <Lobby {...sitting} invite={invite} />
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
