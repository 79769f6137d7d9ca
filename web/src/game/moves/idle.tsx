// What the dock says while the viewer has no decision to make.

import type { State } from "../../api/types";
import type { Moment } from "../../commentary/moments";
import { outcome } from "../../commentary/outcome";
import { botName, HUMAN } from "../../model/players";
import { hasFog, seatName, type Table } from "../../model/table";
import { NOBODY, type Phase, type Position, type Result, type Rules } from "../../model/wire";
import { list } from "../../model/words";
import { reviewLink } from "../../review/link";
import { link } from "../../router";
import { Button, IconButton } from "../../ui/Button";
import { namingCapitals } from "../../variants/Capitals";
import { placeInWords } from "../../variants/teams";
import { goalMet, winnersOf } from "../../variants/victory";
import { Rematch } from "../Rematch";
import type { Session } from "../Session";
import type { Move } from "./move";

const DOING: Partial<Record<Phase, string>> = {
  claim: "claim a territory",
  setup: "add an army",
  trade: "trade cards",
  place: "place armies",
  attack: "attack",
  defend: "choose dice",
  occupy: "move in",
  fortify: "fortify",
  orders: "seal orders",
};

function doing(position: Position, rules: Rules): string {
  if (namingCapitals(position)) return "name a capital";
  // Under fog all of a rival's turn reads as its attacks.
  return (!(hasFog(rules) && position.phase === "attack") && DOING[position.phase]) || "play";
}

export function watching({ playback }: Session, table: Table, position: Position, moment: Moment): Move {
  const seat = position.turn;
  return {
    prompt:
      seat === NOBODY
        ? `Watch round ${position.round} unfold.`
        : seat === table.me && moment.lead.type === "turn"
          ? "Your turn."
          : `${seatName(table, seat)} is playing.`,
    detail: moment.caption,
    controls: (
      <>
        <IconButton
          icon={playback.paused ? "play" : "pause"}
          label={playback.paused ? "Go on" : "Pause"}
          hotkey="p"
          onClick={() => playback.setPaused(!playback.paused)}
        />
        <IconButton icon="next" label="Next move" hotkey="." onClick={() => playback.next()} />
        <Button icon="skip" hotkey="s" onClick={() => playback.skip()}>
          Skip
        </Button>
      </>
    ),
  };
}

/** `notSaved` says why the viewer's last changes to their orders were set aside. */
export function waiting(state: State, position: Position, notSaved?: string): Move {
  const mine = state.you && state.seats[state.you.seat];
  const out = state.you && position.seats[state.you.seat]?.out;
  if (state.paused)
    return {
      prompt: "The game is paused.",
      detail: notSaved ? `${notSaved} You can use them when it goes on.` : "No clock runs.",
    };
  if (mine && !out && mine.player !== HUMAN) return { prompt: `The ${botName(mine.player).toLowerCase()} is playing your seat.` };
  const due = list(state.seats.filter((seat) => seat.must_act).map((seat) => seat.name));
  return {
    prompt: `Waiting for ${due} to ${doing(position, state.rules)}.`,
    detail: !mine
      ? `You are watching this game.${position.unseen ? " The fog lifts for spectators when it is over." : ""}`
      : out
        ? "You are out, and may stay to watch."
        : "This tab's title will say when it is your turn.",
    controls: out && (
      <a class="button" href={link()}>
        Leave
      </a>
    ),
  };
}

export function finished(session: Session, table: Table, state: State, result: Result): Move {
  const place = result.places[table.me];
  const placed = place && !winnersOf(result).includes(table.me) ? `${placeInWords(table, place)}.` : "";
  return {
    prompt: outcome(table, result, state.seats[table.me]?.player !== HUMAN),
    detail: `${goalMet(table, result, state.standings)} ${placed}`.trim(),
    controls: (
      <>
        <a class="button" href={reviewLink(state.id, table.me)}>
          Review
        </a>
        <a class="button" href={link("replay", state.id)}>
          Replay and charts
        </a>
        {state.you && <Rematch session={session} offered={state.rematch !== undefined} />}
      </>
    ),
  };
}
