import { api } from "../../api/client";
import type { Target } from "../../api/types";
import { rangeFor, within } from "../../model/choices";
import { at } from "../../model/list";
import { seatName } from "../../model/table";
import { count, percent } from "../../model/words";
import { Stepper } from "../../ui/Amount";
import { Button } from "../../ui/Button";
import { Choice } from "../../ui/Choice";
import { useHotkey } from "../../ui/hotkey";
import { stored, useStored } from "../../ui/stored";
import { useLoad } from "../../ui/useLoad";
import { useScoped } from "../../ui/useScoped";
import type { Fight, Turn } from "./move";

/** Whether the player has asked for the number of dice, a blitz's stop and All in. */
export const finerControls = stored("finer", false);

/** Shows and hides the finer controls. The key of All in shows them too. */
function Options({ shown }: { shown: boolean }) {
  const toggle = () => finerControls.set(!shown);
  useHotkey(shown ? undefined : "a", toggle);
  return (
    <Button
      kind="quiet"
      icon="sliders"
      hotkey="o"
      expanded={shown}
      title="Fewer dice, a stop for the blitz, or all in"
      onClick={toggle}
    >
      Options
    </Button>
  );
}

/** A battle with dice: one roll, a blitz or all in. A button that would ignore a setting beside it is disabled. */
export function useRolling(turn: Turn | undefined, target: Target | undefined): Fight | undefined {
  const finer = useStored(finerControls);
  const scope = `${turn?.position.round}:${target?.from}:${target?.to}`;
  const [wantedDice, setDice] = useScoped(scope, Infinity);
  const [wantedStop, setStop] = useScoped(scope, 0);
  const allowedDice = turn && target && rangeFor(turn.you, "attack", "dice", target);
  const allowedStops = turn && target && rangeFor(turn.you, "attack", "stop_at", target);
  const attackers = target?.spare ?? 0;
  const defenders = turn && target ? at(turn.position.armies, target.to) : 0;
  const stopAt = finer ? Math.min(wantedStop, allowedStops?.max ?? 0) : 0;
  const key = stopAt > 0 ? `${attackers}:${defenders}:${stopAt}:${target?.defence_dice}` : undefined;
  const stopping = useLoad(key, () => api.odds(attackers, [defenders], stopAt, target?.defence_dice), 80);
  if (!turn || !target || !allowedDice || !allowedStops) return undefined;

  const attack = { type: "attack", from: target.from, to: target.to } as const;
  const dice = finer ? Math.min(wantedDice, allowedDice.max) : allowedDice.max;
  const fewer = dice < allowedDice.max;
  const odds = stopAt > 0 ? (stopping.stale ? undefined : stopping.value) : target;
  const defender = seatName(turn.table, at(turn.position.owners, target.to));
  const mistyped = turn.problem !== undefined;
  const roll = () => turn.play({ ...attack, dice });
  const blitz = () => turn.play({ ...attack, stop_at: stopAt });
  const fight = fewer ? roll : blitz;
  return {
    fight,
    forecast: fewer ? (
      `${attackers} against ${defenders}: one roll of ${count(dice, "die", "dice")}. Blitz and All in need the most dice.`
    ) : (
      <>
        {attackers} against {defenders}: <b>{odds ? percent(odds.win, 1) : "…"}</b> to win
        {stopAt > 0 && ` before you are down to ${stopAt}`}
        {odds && `, with about ${odds.attackers.toFixed(1)} left`}.
        {target.chooses && ` ${defender} chooses dice for each roll${finer ? ", but not against All in" : ""}.`}
      </>
    ),
    controls: (
      <>
        {finer && (
          <span class="finer" key={scope}>
            <span class="group dice-count">
              <small>Dice</small>
              <Choice
                label="Dice to roll"
                value={dice}
                options={within(allowedDice).map((n) => [n, n])}
                onChange={(n) => setDice(n < allowedDice.max ? n : Infinity)}
              />
            </span>
            <span class="group" title="A blitz stops when so many attackers, or fewer, are left">
              <small>Stop at</small>
              <Stepper
                label="Stop at"
                value={stopAt}
                least={allowedStops.min}
                most={allowedStops.max}
                onChange={setStop}
                onProblem={turn.onProblem}
                onEnter={fight}
              />
            </span>
            <Button
              hotkey="a"
              disabled={fewer || stopAt > 0 || mistyped}
              title={
                stopAt > 0
                  ? "All in never stops: set Stop at to 0"
                  : "Both sides roll the most dice to the end, and everyone moves in"
              }
              onClick={() => turn.play({ ...attack, all_in: true })}
            >
              All in
            </Button>
          </span>
        )}
        <Options shown={finer} />
        <Button kind={fewer ? "primary" : undefined} hotkey="r" title="Roll once" disabled={mistyped} onClick={roll}>
          Roll
        </Button>
        <Button
          kind={fewer ? undefined : "primary"}
          hotkey="b"
          title="Roll until it falls, then choose how many move in"
          disabled={fewer || mistyped}
          onClick={blitz}
        >
          Blitz
        </Button>
      </>
    ),
  };
}
