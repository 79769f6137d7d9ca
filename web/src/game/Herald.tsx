import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { seatName, type Table, tint } from "../model/table";
import type { Seat } from "../model/wire";
import { cuesOf } from "../sound/cues";
import { play } from "../sound/synth";
import { classes } from "../ui/classes";
import { Mark } from "../ui/Mark";
import { sideSeats } from "../variants/teams";
import type { Session } from "./Session";
import { isDue } from "./useTurnNotice";

const SHOWN_MS = 1500;

interface News {
  seat: Seat;
  text: string;
  grave: boolean;
}

/** Gives a game's moments their sound, and announces over the map the viewer's turn and each player's fall. */
export function Herald({ session: { playback, latest }, table }: { session: Session; table: Table }) {
  const [news, setNews] = useState<News>();
  useEffect(() => {
    const timer = news && setTimeout(() => setNews(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [news]);

  const { seen } = playback;
  useLayoutEffect(() => {
    if (!seen) return;
    play(cuesOf(seen, table.me, sideSeats(table, table.me)));
    const seat = seen.events.findLast((e) => e.type === "eliminated")?.seat;
    const goesOn = !seen.events.some((e) => e.type === "over");
    if (seat !== undefined && seat !== table.me && goesOn)
      setNews({ seat, text: `${seatName(table, seat)} is out`, grave: true });
  }, [seen]);

  // A hidden tab shows no moves, and is the one that most needs calling back.
  const state = document.hidden ? latest : playback.caughtUp ? playback.state : undefined;
  const position = isDue(state) ? state?.position : undefined;
  const defending = position?.phase === "defend";
  const call = position && (defending ? `${position.round}:${position.turn}` : String(position.round));
  const called = useRef(new Set<string>());
  useLayoutEffect(() => {
    if (!call || called.current.has(call)) return;
    called.current.add(call);
    play(["turn"]);
    if (!defending) setNews({ seat: table.me, text: position?.phase === "orders" ? "Your orders" : "Your turn", grave: false });
  }, [call]);

  if (!news) return null;
  // The dock says the same to a screen reader.
  return (
    <p key={news.text} class={classes("herald", news.grave && "grave")} style={tint(table.palette, news.seat)} aria-hidden="true">
      <Mark palette={table.palette} seat={news.seat} />
      <span class="name">{news.text}</span>
    </p>
  );
}
