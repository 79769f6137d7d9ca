import { useEffect, useMemo } from "preact/hooks";
import type { Catalogue } from "../api/types";
import { sync } from "../keyring/keyring";
import { mySeats } from "../memory";
import { useStored } from "../ui/stored";
import { SharedDevice } from "./device/SharedDevice";
import { isShared, seatsHere } from "./device/sharing";
import { GamePage } from "./GamePage";
import type { Sitting } from "./host/sitting";
import { Forgotten } from "./Unseated";

interface Props {
  catalogue: Catalogue;
  id: string;
  /** Which of this browser's seats to play, if it has several. */
  seat?: number;
  invite?: string;
}

/** A game, through the seat or seats that this browser has in it. */
export function GameRoute({ catalogue, id, seat, invite }: Props) {
  useStored(mySeats);
  // Another device may have taken a seat here. If the server is away, the game itself says so.
  useEffect(() => void sync().catch(() => {}), []);
  const here = seatsHere(id);
  // Chosen anew when a secret comes or goes, as from another tab, but not when a lobby renumbers the seats.
  const secrets = here.map(({ secret }) => secret).sort();
  const seated = useMemo(() => here.findLast((known) => known.seat === seat) ?? here.at(-1), [secrets.join()]);
  if (isShared(id)) return <SharedDevice catalogue={catalogue} id={id} />;
  const bar = (sitting: Sitting) => !seated && seat !== undefined && <Forgotten {...sitting} seat={seat} />;
  return <GamePage catalogue={catalogue} id={id} seated={seated} invite={invite} bar={bar} />;
}
