import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Catalogue, State } from "../../api/types";
import { Continents } from "../../commentary/Continents";
import { type SeatLine, Standings } from "../../commentary/Standings";
import { at } from "../../model/list";
import { hasCards, type Table } from "../../model/table";
import type { Holdings, Position, Seat, Territory } from "../../model/wire";
import { Icon } from "../../ui/Icon";
import { type Tab, Tabs } from "../../ui/Tabs";
import { Goal } from "../../variants/Goal";
import { TeamHands } from "../../variants/TeamHands";
import { Clock } from "../Clock";
import { Hand } from "../cards/Hand";
import { SeatStatus } from "../host/SeatStatus";
import type { Session } from "../Session";
import { Chat, useUnread } from "./Chat";
import { GameLog } from "./GameLog";
import { Settings } from "./Settings";

interface Props {
  session: Session;
  catalogue: Catalogue;
  table: Table;
  state: State;
  latest: State;
  position: Position;
  holdings: Holdings;
  onPoint: (territories: Territory[] | undefined) => void;
  /** What stands under the tabs. */
  children: ComponentChildren;
}

export function Sidebar({ session, catalogue, table, state, latest, position, holdings, onPoint, children }: Props) {
  const [open, setOpen] = useState<string>();
  const unread = useUnread(session, table.me, open === "Chat");
  const withCards = hasCards(table.rules);

  // A panel that lies over a phone's map would hide the end of the viewer's game.
  const ended = position.phase === "over" || position.seats[table.me]?.out;
  useLayoutEffect(() => setOpen((name) => (name === "Game" ? undefined : name)), [ended]);

  const lineOf = (seat: Seat): SeatLine => {
    const { out, sealed, cards, hidden_cards } = at(position.seats, seat);
    const { deadline, bank } = at(latest.seats, seat);
    const writing = position.phase === "orders" && !out && !session.playback.watching;
    return {
      active: writing ? !sealed : position.turn === seat && position.phase !== "over",
      cards: withCards ? cards.length + hidden_cards : undefined,
      status: (
        <>
          <SeatStatus {...{ session, catalogue, table, seat }} state={latest} />
          {writing && sealed && (
            <span class="sealed" role="img" aria-label="Has sealed" title="Has sealed">
              <Icon name="lock" />
            </span>
          )}
          {deadline !== undefined && seat !== table.me && !session.playback.watching && (
            <Clock session={session} deadline={deadline} bank={bank} />
          )}
        </>
      ),
    };
  };
  const cards = ended ? undefined : position.seats[table.me]?.cards;
  const hand = withCards && cards && state.you && (
    <Hand table={table} you={state.you} cards={cards} nextSet={state.next_set}>
      <TeamHands table={table} position={position} you={state.you} />
    </Hand>
  );
  const chat: Tab = {
    name: "Chat",
    unread,
    body: <Chat session={session} table={table} state={latest} limit={catalogue.limits.chat} />,
  };
  const tabs: Tab[] = [
    { name: "Log", body: <GameLog session={session} table={table} /> },
    ...(hand ? [{ name: "Cards", narrowOnly: true, body: hand }] : []),
    { name: "Continents", body: <Continents table={table} holdings={holdings} onPoint={onPoint} /> },
    ...(latest.seats.filter((seat) => seat.person).length > 1 ? [chat] : []),
    { name: "Game", body: <Settings session={session} catalogue={catalogue} table={table} state={latest} /> },
  ];
  return (
    <aside class="sidebar">
      <Standings table={table} holdings={holdings} standings={session.playback.standings} lineOf={lineOf}>
        <Goal {...{ table, position, onPoint }} standings={session.playback.standings} />
      </Standings>
      {hand}
      <Tabs tabs={tabs} open={open} onOpen={setOpen} />
      {children}
    </aside>
  );
}
