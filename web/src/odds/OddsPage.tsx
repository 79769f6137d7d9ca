import { useState } from "preact/hooks";
import type { Palette } from "../model/wire";
import { Choice } from "../ui/Choice";
import { useTitle } from "../ui/useTitle";
import { DicelessBattle } from "./DicelessBattle";
import { DiceOdds } from "./DiceOdds";

export function OddsPage({ palette }: { palette: Palette }) {
  useTitle("Odds");
  const [dice, setDice] = useState(true);
  const kinds: [boolean, string][] = [
    [true, "With dice"],
    [false, "Without dice"],
  ];
  return (
    <main class="page stack roomy calculator">
      <header class="row spread">
        <h1>Odds calculator</h1>
        <Choice label="Kind of battle" value={dice} options={kinds} onChange={setDice} />
      </header>
      {dice ? <DiceOdds /> : <DicelessBattle palette={palette} />}
    </main>
  );
}
