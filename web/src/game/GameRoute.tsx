import { useState } from "preact/hooks";
import type { Catalogue } from "../api/types";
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
  const choose = () => seatsHere(id).findLast((known) => known.seat === seat) ?? seatsHere(id).at(-1);
  // Chosen once: a seat's number can change in a lobby, and its secret cannot.
  const [seated, setSeated] = useState(choose);
  if (isShared(id)) return <SharedDevice catalogue={catalogue} id={id} />;
  const bar = (sitting: Sitting) => !seated && seat !== undefined && <Forgotten {...sitting} seat={seat} />;
  return (
    <GamePage catalogue={catalogue} id={id} seated={seated} invite={invite} bar={bar} onForget={() => setSeated(choose())} />
  );
}
