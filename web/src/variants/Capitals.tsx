import type { Move, Turn } from "../game/moves/move";
import { placesFor } from "../model/choices";
import { placeName, seatName, type Table } from "../model/table";
import { type Geometry, type Holdings, NOBODY, type Position, type Seat, type Territory } from "../model/wire";
import { Button } from "../ui/Button";
import { useScoped } from "../ui/useScoped";
import { isUnseen } from "./sightings";

/** Returns who named a territory as a capital, or NOBODY. */
const founderOf = ({ capitals }: Holdings, t: Territory): Seat => capitals?.indexOf(t) ?? NOBODY;

export function describeCapital(table: Table, holdings: Holdings, t: Territory): string {
  const founder = founderOf(holdings, t);
  return founder === NOBODY ? "" : `${founder === table.me ? "your" : `${seatName(table, founder)}'s`} capital`;
}

/** Whether the phase claim asks for capitals, since no land is free. */
export const namingCapitals = (position: Position): boolean =>
  position.phase === "claim" && position.owners.every((owner, t) => owner !== NOBODY || isUnseen(position, t));

const RAMPARTS = `M${Array.from({ length: 16 }, (_, i) => {
  const [angle, reach] = [((i + 1) * Math.PI) / 8, i % 2 ? 14.5 : 20];
  return `${(reach * Math.sin(angle)).toFixed(1)} ${(reach * Math.cos(angle)).toFixed(1)}`;
}).join("L")}z`;

/** A golden star behind each capital's counter. */
export function Capitals({ geometry, capitals = [], radius }: { geometry: Geometry; capitals?: Territory[]; radius: number }) {
  return capitals.map((t) => {
    const place = geometry.territories[t];
    return (
      place && <path key={t} class="ramparts" d={RAMPARTS} transform={`translate(${place.x} ${place.y}) scale(${radius / 10})`} />
    );
  });
}

/** Naming a capital, which is shown on the map before it is confirmed. */
export function useNamingCapital(turn: Turn | undefined): Move | undefined {
  const [chosen, choose] = useScoped<Territory | undefined>(turn?.you.seat ?? NOBODY, undefined);
  if (!turn || !namingCapitals(turn.position)) return undefined;
  const { table, position, you, play } = turn;
  const choices = placesFor(you, "claim");
  const stakes = `Whoever holds every capital wins.${table.rules["defence-dice"] === "capitals" ? " A capital defends with three dice." : ""}`;
  const pick: Move["pick"] = (t) => choose(t !== undefined && choices.includes(t) ? t : undefined);
  if (chosen === undefined) return { prompt: "Pick a territory to be your capital.", detail: stakes, scene: { choices }, pick };
  return {
    prompt: `Make ${placeName(table, chosen)} your capital?`,
    detail: `It cannot be moved. ${stakes}`,
    scene: { choices, chosen: [chosen], holdings: { ...position, capitals: position.capitals?.with(you.seat, chosen) } },
    pick,
    controls: (
      <Button kind="primary" hotkey="c" onClick={() => play({ type: "claim", to: chosen })}>
        Confirm
      </Button>
    ),
  };
}
