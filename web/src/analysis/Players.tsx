import type { Look, Study } from "../api/coach";
import type { Catalogue } from "../api/types";
import { at, range } from "../model/list";
import { hasCards, isSimultaneous, seatName, type Table } from "../model/table";
import type { Mission, Phase, Seat } from "../model/wire";
import { capital, count } from "../model/words";
import { Stepper } from "../ui/Amount";
import { Button, IconButton } from "../ui/Button";
import { Check, Field, Select } from "../ui/Field";
import { Mark } from "../ui/Mark";
import { edit } from "./history";
import { coloursOf, reseated, withColour, withPlayer, withPosition, withSeat, withTurn } from "./study";

const STAGES: [Phase, string][] = [
  ["start", "At its start"],
  ["attack", "Armies are placed"],
  ["fortify", "Attacks are over"],
];
const [MOST_ROUNDS, MOST_SETS] = [9999, 999];

interface Props {
  catalogue: Catalogue;
  table: Table;
  study: Study;
  missions: Look["missions"];
  onHand: (seat: Seat) => void;
}

function Progress({ table, study: { position } }: Pick<Props, "table" | "study">) {
  const { turn, phase, round, sets_traded, conquered } = position;
  const stages = STAGES.some(([stage]) => stage === phase) ? STAGES : [...STAGES, [phase, "Under way"] satisfies [Phase, string]];
  const counter = (label: string, key: "round" | "sets_traded", value: number, least: number, most: number) => (
    <div class="row spread">
      <span>{label}</span>
      <Stepper {...{ label, value, least, most }} onChange={(n) => edit((s) => withPosition(s, { [key]: n }), { topic: key })} />
    </div>
  );
  return (
    <div class="stack">
      {!isSimultaneous(table.rules) && (
        <div class="row">
          <Field label="Whose turn">
            <Select
              value={turn}
              options={table.names.map((name, s) => [s, name])}
              onChange={(seat) => edit((s) => withTurn(s, seat))}
            />
          </Field>
          <Field label="How far it is">
            <Select value={phase} options={stages} onChange={(stage) => edit((s) => withTurn(s, Math.max(turn, 0), stage))} />
          </Field>
        </div>
      )}
      {hasCards(table.rules) && (phase === "attack" || phase === "fortify") && (
        <Check checked={conquered} onChange={(is) => edit((s) => withPosition(s, { conquered: is }))}>
          A card has been earned this turn
        </Check>
      )}
      {hasCards(table.rules) && counter("Sets traded so far", "sets_traded", sets_traded, 0, Math.max(MOST_SETS, sets_traded))}
      {counter("Round", "round", round, 1, Math.max(MOST_ROUNDS, round))}
    </div>
  );
}

/** A player's capital or mission, in a game that has them. */
function Goal({ table, study, missions = [], seat }: Pick<Props, "table" | "study" | "missions"> & { seat: Seat }) {
  const name = seatName(table, seat);
  if (table.rules.goal === "capitals") {
    const capitals = study.position.capitals ?? table.names.map(() => -1);
    return (
      <Select
        label={`${name}'s capital`}
        value={at(capitals, seat)}
        options={[[-1, "Choose a capital"], ...table.map.territories.map((land, t): [number, string] => [t, land.name])]}
        onChange={(t) => edit((s) => withPosition(s, { capitals: capitals.with(seat, t) }))}
      />
    );
  }
  if (table.rules.goal !== "missions") return null;
  const spelled = (mission?: Mission) => JSON.stringify(mission, Object.keys(mission ?? {}).sort());
  return (
    <Select
      label={`${name}'s mission`}
      value={missions.findIndex(({ mission }) => spelled(mission) === spelled(study.position.seats[seat]?.mission))}
      options={[[-1, "Mission unknown"], ...missions.map(({ text }, i): [number, string] => [i, capital(text)])]}
      onChange={(i) => edit((s) => withSeat(s, seat, { mission: missions[i]?.mission, destroyed: undefined }))}
    />
  );
}

/** Whose turn it is, and the players in their order, with their names, colours and cards. */
export function Players({ catalogue, table, study, missions, onHand }: Props) {
  const seats = range(study.names.length);
  const player = (seat: Seat) => {
    const name = seatName(table, seat);
    const { cards, hidden_cards } = at(study.position.seats, seat);
    return (
      <li key={seat} class="stack">
        <div class="player-line">
          <Mark palette={table.palette} seat={seat} />
          <input
            aria-label={`Name of player ${seat + 1}`}
            value={at(study.names, seat)}
            maxLength={catalogue.limits.name}
            onInput={({ currentTarget: { value } }) =>
              edit((s) => ({ ...s, names: s.names.with(seat, value) }), { topic: `name ${seat}` })
            }
          />
          <IconButton
            icon="up"
            label={`${name} plays earlier`}
            disabled={seat === 0}
            onClick={() => edit((s) => reseated(s, seats.with(seat, seat - 1).with(seat - 1, seat)))}
          />
          <IconButton
            icon="bin"
            label={`Remove ${name}`}
            disabled={seats.length <= catalogue.limits.least_players}
            onClick={() => edit((s) => reseated(s, seats.toSpliced(seat, 1)))}
          />
        </div>
        <div class="player-line more">
          <Select
            label={`${name}'s colour`}
            value={at(coloursOf(study), seat)}
            options={catalogue.colours.map((colour, c) => [c, colour])}
            onChange={(colour) => edit((s) => withColour(s, seat, colour, catalogue.colours))}
          />
          {hasCards(table.rules) && (
            <Button
              icon="card"
              label={`${name}'s cards: ${count(cards.length + hidden_cards, "card")}`}
              onClick={() => onHand(seat)}
            >
              {count(cards.length + hidden_cards, "card")}
            </Button>
          )}
          <Goal {...{ table, study, missions, seat }} />
        </div>
      </li>
    );
  };
  return (
    <div class="settings">
      <Progress table={table} study={study} />
      <ol class="players" aria-label="The players, in their order of play">
        {seats.map(player)}
      </ol>
      {seats.length < catalogue.colours.length && (
        <Button icon="plus" onClick={() => edit((s) => withPlayer(s, catalogue.colours))}>
          Add a player
        </Button>
      )}
    </div>
  );
}
