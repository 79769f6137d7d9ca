import type { Target } from "../../api/types";
import type { Badge } from "../../board/scene";
import { at, best } from "../../model/list";
import { hasCards, hasDice, placeName } from "../../model/table";
import type { Territory } from "../../model/wire";
import { percent } from "../../model/words";
import { Button } from "../../ui/Button";
import { useScoped } from "../../ui/useScoped";
import type { Move, Turn } from "./move";
import { useAssault } from "./useAssault";
import { useRolling } from "./useRolling";

function badge(target: Target, dice: boolean): Badge {
  const tone = target.win >= 0.65 ? "good" : target.win >= 0.4 ? "even" : "bad";
  return { tone, text: dice ? percent(target.win) : target.win ? "wins" : "fails" };
}

/** Choosing where to attack from and what. */
export function useAttacking(turn: Turn | undefined): Move | undefined {
  const [chosen, choose] = useScoped<{ from?: Territory; to?: Territory }>(turn?.position.round ?? 0, {});
  const all = turn?.position.phase === "attack" ? turn.you.targets : [];
  // After a conquest the attack goes on from the territory just taken, if it can.
  const from = [chosen.to, chosen.from].find((t) => all.some((target) => target.from === t));
  const targets = all.filter((target) => target.from === from);
  const target = targets.find(({ to }) => to === chosen.to);
  const rolling = useRolling(turn, target);
  const assault = useAssault(turn, target);
  if (turn?.position.phase !== "attack") return undefined;

  const { table, position, you, play } = turn;
  const dice = hasDice(table.rules);
  const battle = (target && turn.realDice?.(target)) ?? rolling ?? assault;
  const sources = [...new Set(all.map((t) => t.from))];
  const reachable = targets.map(({ to }) => to);
  const pick: Move["pick"] = (t, gesture) => {
    if (gesture === "again") return;
    if (t === undefined || t === from) return choose({});
    if (t === target?.to) return battle?.fight();
    if (reachable.includes(t)) return choose({ from, to: t });
    if (sources.includes(t)) return choose({ from: t });
    const strongest = best(
      all.filter(({ to }) => to === t),
      (way) => at(position.armies, way.from),
    );
    choose(strongest ?? {});
  };
  const drawing = {
    ends: (t: Territory) => all.filter((way) => way.from === t).map(({ to }) => to),
    onDraw: (from: Territory, to: Territory) => choose({ from, to }),
  };
  const finish = (
    <Button kind={sources.length === 0 ? "primary" : undefined} hotkey="e" onClick={() => play({ type: "end_attack" })}>
      End attacks
    </Button>
  );
  if (from === undefined) {
    return {
      stage: "Attack",
      prompt: sources.length > 0 ? "Pick a territory to attack from." : "No attack is left: end your attacks.",
      detail:
        hasCards(table.rules) && (position.conquered ? "You have earned a card this turn." : "Take a territory to earn a card."),
      scene: { choices: sources, drawing },
      pick,
      exit: finish,
    };
  }
  const lit = [from, ...reachable];
  const scene = {
    choices: reachable,
    spotlight: lit,
    badges: new Map(targets.filter((t) => t !== target).map((t) => [t.to, badge(t, dice)])),
    closely: true,
    drawing,
  };
  if (!target || !battle) {
    return {
      stage: "Attack",
      prompt: `Pick what to attack from ${placeName(table, from)}.`,
      detail: dice
        ? "Each target shows your exact chance of taking it."
        : "Each target shows what happens if you send all you can.",
      scene: { ...scene, chosen: [from], follow: lit },
      pick,
      exit: finish,
    };
  }
  return {
    stage: "Attack",
    prompt: `Attack ${placeName(table, target.to)} from ${placeName(table, from)}${(target.defence_dice ?? 0) > 2 ? ", against up to three dice" : ""}.`,
    detail: battle.forecast,
    scene: { ...scene, chosen: [from, target.to], follow: [target.to, from], arrows: [{ from, to: target.to, seat: you.seat }] },
    pick,
    sentBy: target.to,
    controls: battle.controls,
    exit: finish,
  };
}
