import type { Catalogue } from "../api/types";
import { botOptions, HUMAN } from "../model/players";
import { capital } from "../model/words";
import { Button, IconButton } from "../ui/Button";
import { Select } from "../ui/Field";
import { Mark } from "../ui/Mark";

/** Stands for the creator's own seat in a list of players. */
export const ME = "me";
/** Stands for another person who plays on the creator's device. */
export const HERE = "here";

interface Props {
  catalogue: Catalogue;
  players: string[];
  /** By seat, of the people who share the device. */
  names: string[];
  onChange: (players: string[]) => void;
  onRename: (names: string[]) => void;
}

/** Who sits where, in the order of play. */
export function SeatsEditor({ catalogue, players, names, onChange, onRename }: Props) {
  const options: [string, string][] = [
    [ME, "You"],
    [HUMAN, "A friend, by invitation"],
    [HERE, "Someone on this device"],
    ...botOptions(catalogue.strategies),
  ];
  const seat = (index: number, player: string) => {
    const displaced = players[index] ?? HUMAN;
    onChange(players.map((other, i) => (i === index ? player : player === ME && other === ME ? displaced : other)));
  };
  return (
    <>
      <ol class="seats">
        {players.map((player, i) => (
          <li key={i} title={capital(catalogue.strategies.find(({ name }) => name === player)?.help ?? "")}>
            <Mark palette={catalogue.palette} seat={i} />
            <Select label={`Seat ${i + 1}`} value={player} options={options} onChange={(next) => seat(i, next)} />
            {player === HERE && (
              <input
                aria-label={`Name in seat ${i + 1}`}
                placeholder="Name"
                maxLength={catalogue.limits.name}
                value={names[i] ?? ""}
                onInput={(e) => onRename(players.map((_, seat) => (seat === i ? e.currentTarget.value : (names[seat] ?? ""))))}
              />
            )}
            <IconButton
              icon="close"
              label={`Remove seat ${i + 1}`}
              disabled={players.length <= catalogue.limits.least_players}
              onClick={() => {
                onChange(players.toSpliced(i, 1));
                onRename(names.toSpliced(i, 1));
              }}
            />
          </li>
        ))}
      </ol>
      <div class="row">
        <Button
          icon="plus"
          disabled={players.length >= catalogue.palette.seats.length}
          onClick={() => onChange([...players, players.findLast((player) => player !== ME) ?? HUMAN])}
        >
          Add a seat
        </Button>
      </div>
    </>
  );
}
