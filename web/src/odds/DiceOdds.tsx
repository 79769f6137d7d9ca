import { useState } from "preact/hooks";
import { api } from "../api/client";
import { at } from "../model/list";
import { capital, percent } from "../model/words";
import { Stepper } from "../ui/Amount";
import { Button, IconButton } from "../ui/Button";
import { useLoad } from "../ui/useLoad";
import { Histogram } from "./Histogram";

export const MOST_ARMIES = 10_000;
const LONGEST_PATH = 12;

/** The exact odds of a battle, or of a path of them. */
export function DiceOdds() {
  const [attackers, setAttackers] = useState(10);
  const [defenders, setDefenders] = useState([7]);
  const [wantedStop, setStop] = useState(0);
  const stopAt = Math.min(wantedStop, attackers - 1);
  const { value: odds, error } = useLoad(`${attackers}:${defenders}:${stopAt}`, () => api.odds(attackers, defenders, stopAt), 60);
  const several = defenders.length > 1;
  return (
    <div class="split">
      <ul class="panel rows">
        <li>
          <span class="name">
            <b>Attackers</b>
            <small>Not counting the one that stays behind</small>
          </span>
          <Stepper label="Attackers" value={attackers} least={1} most={MOST_ARMIES} onChange={setAttackers} />
        </li>
        {defenders.map((held, i) => (
          <li key={i}>
            <span class="name">
              <b>{i === 0 ? "Defenders" : "Then"}</b>
              {several && (
                <small>Falls with a chance of {odds?.path[i] === undefined ? "…" : percent(at(odds.path, i), 1)}</small>
              )}
            </span>
            {several && (
              <IconButton
                icon="close"
                label={`Remove territory ${i + 1}`}
                onClick={() => setDefenders(defenders.toSpliced(i, 1))}
              />
            )}
            <Stepper
              label={`Defenders ${i + 1}`}
              value={held}
              least={1}
              most={MOST_ARMIES}
              onChange={(n) => setDefenders(defenders.with(i, n))}
            />
          </li>
        ))}
        <li>
          <span class="name">
            <b>Stop at</b>
            <small>Give up with so many attackers left</small>
          </span>
          <Stepper label="Stop at" value={stopAt} least={0} most={attackers - 1} onChange={setStop} />
        </li>
        <li>
          <Button icon="plus" disabled={defenders.length >= LONGEST_PATH} onClick={() => setDefenders([...defenders, 2])}>
            Go on to another territory
          </Button>
        </li>
      </ul>
      <div class="panel stack roomy">
        {error && <p class="warning">{capital(error.message)}</p>}
        {odds && (
          <>
            <div role="status">
              <p class="figure">{odds.percent}</p>
              <p>
                to take {odds.path.length > 1 ? `all ${odds.path.length} territories` : "the territory"}
                {odds.win > 0 && `, with ${odds.attackers.toFixed(1)} attackers left on average`}.
              </p>
            </div>
            <Histogram odds={odds} />
          </>
        )}
      </div>
    </div>
  );
}
