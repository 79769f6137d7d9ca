import { at } from "../model/list";
import type { Roll } from "../model/wire";
import { classes } from "./classes";

// Each face's pips, as places in a grid of three by three.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function Die({ face, side, beaten }: { face: number; side: keyof Roll; beaten: boolean }) {
  return (
    <svg class={classes("die", side, beaten && "beaten")} viewBox="0 0 24 24" aria-hidden="true">
      <rect x="0.5" y="0.5" width="23" height="23" rx="5" />
      {at(PIPS, face - 1).map((pip) => (
        <circle key={pip} cx={6.5 + 5.5 * (pip % 3)} cy={6.5 + 5.5 * Math.floor(pip / 3)} r="2.2" />
      ))}
    </svg>
  );
}

/** One roll, the attacker's dice above the defender's. Dice that lost, or met none, are faint. */
export function Dice({ roll: { attack, defence } }: { roll: Roll }) {
  return (
    <span class="dice" role="img" aria-label={`${attack.join(", ")} against ${defence.join(", ")}`}>
      <span>
        {attack.map((face, i) => (
          <Die key={i} face={face} side="attack" beaten={face <= (defence[i] ?? 6)} />
        ))}
      </span>
      <span>
        {defence.map((face, i) => (
          <Die key={i} face={face} side="defence" beaten={face < (attack[i] ?? 7)} />
        ))}
      </span>
    </span>
  );
}
