import { usePointing } from "../board/usePointing";
import { at, best, range } from "../model/list";
import { landsOf, type Table } from "../model/table";
import { type Holdings, NOBODY, type Territory } from "../model/wire";
import { signed } from "../model/words";
import { Mark } from "../ui/Mark";
import { captain, namesOf, sideSeats } from "../variants/teams";

interface Props {
  table: Table;
  holdings: Holdings;
  onPoint: (territories: Territory[] | undefined) => void;
}

/** Each continent's bonus, and who is nearest to holding it. Pointing at one lights it on the map. */
export function Continents({ table, holdings, onPoint }: Props) {
  const { map, geometry, palette } = table;
  const pointingAt = usePointing(onPoint);
  return (
    <ul class="continents">
      {map.continents.map(({ name, bonus }, c) => {
        const lands = landsOf(table, c);
        const share = (seat: number) => lands.filter((t) => captain(table, at(holdings.owners, t)) === seat).length;
        const leader = best(range(table.names.length), (seat) => share(seat) || -Infinity) ?? NOBODY;
        return (
          <li key={c}>
            <button type="button" {...pointingAt(lands)}>
              <i style={{ background: at(palette.continents, at(geometry.continents, c).colour) }} />
              <span class="name">{name}</span>
              <b>{signed(bonus)}</b>
              {leader !== NOBODY && (
                <span
                  class={share(leader) === lands.length ? "share whole" : "share"}
                  title={namesOf(table, sideSeats(table, leader))}
                >
                  {sideSeats(table, leader).map((seat) => (
                    <Mark key={seat} palette={palette} seat={seat} />
                  ))}
                  {share(leader)}/{lands.length}
                </span>
              )}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
