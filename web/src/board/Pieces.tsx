import { at } from "../model/list";
import { placeName, seatName, sideOf, type Table } from "../model/table";
import { type Holdings, NOBODY, type Territory } from "../model/wire";
import { armies, signed } from "../model/words";
import { classes } from "../ui/classes";
import { describeCapital } from "../variants/Capitals";
import { Ghost } from "../variants/Fog";
import { describeUnseen, isUnseen } from "../variants/sightings";
import { Badges } from "./Badges";
import { Counter } from "./Counter";
import type { Scene } from "./scene";

export function describeHolding(table: Table, holdings: Holdings, t: Territory): string {
  const owner = at(holdings.owners, t);
  const seen = owner === NOBODY ? "empty" : `${seatName(table, owner)}, ${armies(at(holdings.armies, t))}`;
  return [describeCapital(table, holdings, t), isUnseen(holdings, t) ? describeUnseen(table, holdings, t) : seen]
    .filter(Boolean)
    .join(", ");
}

interface Props {
  table: Table;
  scene: Scene;
  holdings: Holdings;
  radius: number;
  /** The one counter that Tab stops at. */
  cursor: Territory;
}

/** The counters, which are also the territories' buttons, and the badges and numbers above them. */
export function Pieces({ table, scene, holdings, radius, cursor }: Props) {
  const choices = new Set(scene.choices);
  const lit = new Set(scene.spotlight);
  const place = (t: Territory, size = radius) => {
    const { x, y } = at(table.geometry.territories, t);
    return `translate(${x} ${y}) scale(${size / 10})`;
  };
  return (
    <>
      {holdings.owners.map((owner, t) => (
        // biome-ignore lint/a11y/useSemanticElements: SVG has no button element
        <g
          key={t}
          class={classes("piece", choices.has(t) && "choice", lit.size > 0 && !lit.has(t) && "faded")}
          transform={place(t)}
          role="button"
          tabindex={t === cursor ? 0 : -1}
          aria-disabled={!choices.has(t) && !scene.painting}
          aria-label={[placeName(table, t), describeHolding(table, holdings, t), scene.badges?.get(t)?.text]
            .filter(Boolean)
            .join(", ")}
          data-territory={t}
          data-owner={owner}
        >
          <circle class="halo" r="16" />
          {isUnseen(holdings, t) ? (
            <Ghost {...{ table, holdings, t }} />
          ) : owner === NOBODY ? (
            <circle class="vacant" r="5" />
          ) : (
            <Counter side={sideOf(table.palette, owner)} armies={at(holdings.armies, t)} ringed={choices.has(t)} />
          )}
        </g>
      ))}
      {scene.badges && <Badges badges={scene.badges} counters={table.geometry.territories} radius={radius} />}
      {[...(scene.changes ?? [])].map(([t, change]) => (
        <g key={`change${t}:${holdings.armies[t]}`} transform={place(t)}>
          <text class={classes("change", change < 0 && "loss")} x="13" y="-13">
            {signed(change)}
          </text>
        </g>
      ))}
    </>
  );
}
