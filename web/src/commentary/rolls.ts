import { at } from "../model/list";
import type { Change, GameEvent } from "../model/wire";

const MOST_SHOWN = 4;

/** Returns a battle of many rolls as it stood after a few of its earlier ones, for the dice to be seen falling. */
export function earlierRolls(battle: GameEvent): GameEvent[] {
  const { from, to, rolls = [], losses = [], changes = [], forces: [attacker, defender] = [] } = battle;
  if (from === undefined || to === undefined || !attacker || !defender) return [];
  const stages: GameEvent[] = [];
  const stride = Math.ceil(rolls.length / (MOST_SHOWN + 1));
  const atHome = changes.filter(([t]) => t === from);
  // Counted back from the end, as a very long battle comes with only its last rolls.
  let [attackers, defenders] = [attacker.survivors, defender.survivors];
  for (let shown = losses.length - 1; shown > 0; shown--) {
    const [attackerLost, defenderLost] = at(losses, shown);
    attackers += attackerLost;
    defenders += defenderLost;
    if ((shown - 1) % stride !== 0) continue;
    const yetToFall = attackers - attacker.survivors;
    stages.unshift({
      ...battle,
      rolls: rolls.slice(0, shown),
      forces: [
        { ...attacker, survivors: attackers },
        { ...defender, survivors: defenders },
      ],
      changes: [...atHome.map(([t, owner, held]): Change => [t, owner, held + yetToFall]), [to, defender.seat, defenders]],
    });
  }
  return stages;
}
