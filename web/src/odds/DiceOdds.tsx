import { useState } from "preact/hooks";
import { api } from "../api/client";
import { at } from "../model/list";
import { percent } from "../model/words";
import { Stepper } from "../ui/Amount";
import { Button, IconButton } from "../ui/Button";
import { Check } from "../ui/Field";
import { useLoad } from "../ui/useLoad";
import { Answer } from "./Answer";
import { Histogram } from "./Histogram";
import { MOST_ARMIES, useProblems } from "./useProblems";

const LONGEST_PATH = 12;

/** The exact odds of a battle, or of a path of them. */
export function DiceOdds() {
  const [attackers, setAttackers] = useState(10);
  const [defenders, setDefenders] = useState([7]);
  const [stopAt, setStop] = useState(0);
  const [thirdDie, setThirdDie] = useState([false]);
  const dice = thirdDie.map((third) => (third ? 3 : 2));
  const { problems, reporter } = useProblems();
  const question = problems.length === 0 && stopAt < attackers ? `${attackers}:${defenders}:${stopAt}:${dice}` : undefined;
  const { value: odds, error, stale } = useLoad(question, () => api.odds(attackers, defenders, stopAt, dice), 60);
  const several = defenders.length > 1;
  return (
    <div class="split">
      <ul class="panel rows">
        <li>
          <span class="name">
            <b>Attackers</b>
            <small>Not counting the one that stays behind</small>
          </span>
          <Stepper
            label="Attackers"
            value={attackers}
            least={1}
            most={MOST_ARMIES}
            onChange={setAttackers}
            onProblem={reporter("Attackers")}
          />
        </li>
        {defenders.map((held, i) => (
          <li key={i}>
            <span class="name">
              <b>{i === 0 ? "Defenders" : "Then"}</b>
              {several && (
                <small>Falls with a chance of {stale || odds?.path[i] === undefined ? "…" : percent(at(odds.path, i), 1)}</small>
              )}
              <Check checked={at(thirdDie, i)} onChange={(third) => setThirdDie(thirdDie.with(i, third))}>
                Third die
              </Check>
            </span>
            {several && (
              <IconButton
                icon="close"
                label={`Remove territory ${i + 1}`}
                onClick={() => {
                  setDefenders(defenders.toSpliced(i, 1));
                  setThirdDie(thirdDie.toSpliced(i, 1));
                }}
              />
            )}
            <Stepper
              label={`Defenders ${i + 1}`}
              value={held}
              least={1}
              most={MOST_ARMIES}
              onChange={(n) => setDefenders(defenders.with(i, n))}
              onProblem={reporter(`Defenders ${i + 1}`)}
            />
          </li>
        ))}
        <li>
          <span class="name">
            <b>Stop at</b>
            <small>Give up with so many attackers left</small>
          </span>
          <Stepper
            label="Stop at"
            value={stopAt}
            least={0}
            most={attackers - 1}
            onChange={setStop}
            onProblem={reporter("Stop at")}
          />
        </li>
        <li>
          <Button
            icon="plus"
            disabled={defenders.length >= LONGEST_PATH}
            onClick={() => {
              setDefenders([...defenders, 2]);
              setThirdDie([...thirdDie, thirdDie.every(Boolean)]);
            }}
          >
            Go on to another territory
          </Button>
        </li>
      </ul>
      <Answer problems={problems} error={error} stale={stale}>
        {odds && (
          <>
            <div>
              <p class="figure">{odds.percent}</p>
              <p>
                to take {odds.path.length > 1 ? `all ${odds.path.length} territories` : "the territory"}
                {odds.win > 0 && `, with ${odds.attackers.toFixed(1)} attackers left on average`}.
              </p>
            </div>
            <Histogram odds={odds} />
          </>
        )}
      </Answer>
    </div>
  );
}
