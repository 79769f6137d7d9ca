import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { seatName, type Table } from "../model/table";
import { NOBODY } from "../model/wire";
import { link } from "../router";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { placeInWords } from "../variants/teams";
import type { Move } from "./moves/move";
import type { Session } from "./Session";

interface Props {
  title: string;
  story: string;
  skip: string;
  onSkip: () => void;
  onWatch: () => void;
}

function Farewell({ title, story, skip, onSkip, onWatch }: Props) {
  // The heading takes the focus, as a key pressed by habit would work a button.
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <section class="farewell panel" aria-label="Your game is over">
      <Icon name="flag" />
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      <p class="muted">{story}</p>
      <div class="stack">
        <a class="button primary" href={link("new")}>
          Start a new game
        </a>
        <Button icon="skip" onClick={onSkip}>
          {skip}
        </Button>
        <Button icon="play" onClick={onWatch}>
          Watch on
        </Button>
      </div>
    </section>
  );
}

/** What a player is shown once they are out of a game that goes on: a card over the map, the dock's words, and a way to the end. */
export function useFarewell({ playback, latest }: Session, table: Table) {
  const [choice, choose] = useState<"watch" | "skip">();
  const { out, place: shownPlace } = playback.standings[table.me] ?? {};
  if (!out || !latest || playback.position?.phase === "over") return undefined;

  // The showing halts at the viewer's fall, and the team's fate may have been settled since.
  const place = shownPlace ?? latest.standings?.[table.me]?.place;
  const sequel = latest.status === "over" ? "The game has since ended." : "The others play on.";
  const title = place ? placeInWords(table, place) : "Your team fights on";
  const exit = playback.log.findLast((e) => e.seat === table.me && (e.type === "eliminated" || e.type === "resign"));
  const victor = exit?.other ?? NOBODY;
  const cause =
    exit?.type === "resign"
      ? "You resigned."
      : victor === NOBODY
        ? "You are out."
        : `${seatName(table, victor)} took your last territory.`;
  // Bots reach the result in moments, and people take their time.
  const peopleLeft =
    latest.status !== "over" && latest.seats.some(({ person }, seat) => person && !latest.standings?.[seat]?.out);
  const skip = peopleLeft ? "Skip to the present" : "Skip to the result";
  const onSkip = () => {
    choose(peopleLeft ? "watch" : "skip");
    playback.rushing = !peopleLeft;
    playback.skip();
  };
  const onWatch = () => {
    choose("watch");
    playback.rushing = false;
    playback.setPaused(false);
  };
  const moves: Record<"skip" | "open", Move> = {
    open: { prompt: `${title}.`, detail: `${cause} ${sequel}` },
    skip: { prompt: "The bots are playing it out…", detail: `${title}.`, controls: <Button onClick={onWatch}>Watch on</Button> },
  };
  return {
    card: !choice && <Farewell {...{ title, skip, onSkip, onWatch }} story={`${cause} ${sequel}`} />,
    move: choice === "watch" ? undefined : moves[choice ?? "open"],
    button: choice === "watch" && !peopleLeft && <Button onClick={onSkip}>{skip}</Button>,
  };
}
