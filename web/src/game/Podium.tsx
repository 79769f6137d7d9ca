import { useState } from "preact/hooks";
import type { State } from "../api/types";
import { leaders } from "../commentary/outcome";
import { heldBy } from "../model/holdings";
import { at } from "../model/list";
import { HUMAN } from "../model/players";
import { seatName, type Table } from "../model/table";
import type { Holdings, Result } from "../model/wire";
import { capital, count, ordinal } from "../model/words";
import { reviewLink } from "../review/link";
import { link } from "../router";
import { IconButton } from "../ui/Button";
import { classes } from "../ui/classes";
import { Icon } from "../ui/Icon";
import { Mark } from "../ui/Mark";
import { goalMet, teamWins } from "../variants/victory";

function headline(table: Table, state: State, result: Result): string {
  if (result.ending === "cancelled") return "Cancelled";
  if (result.ending === "drawn" || result.ending === "agreed") return "A draw";
  if (result.ending !== "won") return leaders(table, result);
  if (table.teams) return teamWins(table, result);
  if (result.winner !== table.me) return `${seatName(table, result.winner)} wins`;
  return at(state.seats, table.me).player === HUMAN ? "Victory" : "Your bot wins";
}

interface Props {
  table: Table;
  state: State;
  holdings: Holdings;
  result: Result;
}

/** The final places, over the map until they are dismissed. */
export function Podium({ table, state, holdings, result }: Props) {
  const [shown, setShown] = useState(true);
  if (!shown) return null;
  const ranked = table.names
    .map((name, seat) => ({
      name,
      seat,
      place: at(result.places, seat),
      land: heldBy(holdings, seat).length,
      mission: state.standings?.[seat]?.mission,
    }))
    .sort((a, b) => a.place - b.place);
  const how = goalMet(table, result, state.standings);
  const drawn = result.ending !== "won" && result.ending !== "capped";
  return (
    <section
      class={classes(
        "podium panel",
        !drawn && result.places[table.me] === 1 && state.seats[table.me]?.player === HUMAN && "triumph",
      )}
      aria-label="The result"
    >
      <IconButton icon="close" label="Show the map" onClick={() => setShown(false)} />
      <Icon name={drawn ? "flag" : "crown"} />
      <h2>{headline(table, state, result)}</h2>
      <p class="muted">
        {count(result.rounds, "round")}, {count(result.battles, "battle")}
      </p>
      {how && <p>{how}</p>}
      <ol class="rows">
        {ranked.map(({ name, seat, place, land, mission }) => (
          <li key={seat}>
            <span class="place">{ordinal(place)}</span>
            <Mark palette={table.palette} seat={seat} />
            <span class="name">{name}</span>
            {seat === table.me && <span class="you">you</span>}
            {land > 0 && <small>{count(land, "territory", "territories")}</small>}
            {mission && <small class="mission">{capital(mission)}</small>}
          </li>
        ))}
      </ol>
      <div class="onward">
        <a class="button" href={reviewLink(state.id, table.me)}>
          <Icon name="bulb" />
          See where it was won and lost
        </a>
        <a class="button" href={link("new")}>
          Start a new game
        </a>
      </div>
    </section>
  );
}
