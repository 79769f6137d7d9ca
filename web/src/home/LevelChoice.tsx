import { level } from "../memory";
import { LEVELS } from "../model/players";
import { capital } from "../model/words";
import { Choice } from "../ui/Choice";
import { useStored } from "../ui/stored";

/** How strong the bots of a new game are, which this browser remembers. */
export function LevelChoice() {
  const chosen = useStored(level);
  return (
    <Choice
      label="How strong the bots are"
      value={chosen}
      options={LEVELS.map((name) => [name, capital(name)])}
      onChange={level.set}
    />
  );
}
