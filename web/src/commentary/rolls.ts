import { at } from "../model/list";
import type { GameEvent } from "../model/wire";

const MOST_SHOWN = 4;

/** Returns a battle of many rolls as it stood after a few of its earlier ones, for the dice to be seen falling. */
export function earlierRolls(battle: GameEvent): GameEvent[] {
  const { from, to, rolls = [], forces: [attacker, defender] = [] } = battle;
  if (from === undefined || to === undefined || !attacker || !defender) return [];
  const stages: GameEvent[] = [];
  const stride = Math.ceil(rolls.length / (MOST_SHOWN + 1));
  // Counted back from the end, as a very long battle comes with only its last rolls.
  let [attackers, defenders] = [attacker.survivors, defender.survivors];
  rolls.toReversed().forEach(({ attack, defence }, undone) => {
    for (let die = 0; die < Math.min(attack.length, defence.length); die++) {
      if (at(attack, die) > at(defence, die)) defenders++;
      else attackers++;
    }
    const i = rolls.length - 2 - undone;
    if (i < 0 || i % stride !== 0) return;
    stages.unshift({
      ...battle,
      rolls: rolls.slice(0, i + 1),
      forces: [
        { ...attacker, survivors: attackers },
        { ...defender, survivors: defenders },
      ],
      changes: [
        [from, attacker.seat, attackers + 1],
        [to, defender.seat, defenders],
      ],
    });
  });
  return stages;
}
