import { useState } from "preact/hooks";
import { Refusal } from "../api/client";
import type { Plan } from "../api/coach";
import { outcome } from "../commentary/outcome";
import { adviceInWords, adviceOnTheMap, isOrder, untilStop } from "../game/moves/advice";
import type { Move, Turn } from "../game/moves/move";
import type { Draft } from "../game/orders/useDraft";
import { at } from "../model/list";
import { placeName, seatName, type Table } from "../model/table";
import { NOBODY } from "../model/wire";
import { capital } from "../model/words";
import { Button, IconButton } from "../ui/Button";
import { useScoped } from "../ui/useScoped";
import { nextStep, planOnTheMap } from "./plan";
import { realDice } from "./realDice";
import type { Looking } from "./useLook";
import { useOwnMove } from "./useOwnMove";

/** A plan on the map, with the controls for its next step. */
function following(turn: Turn, plan: Plan, draft: Draft, leave: () => void): Move {
  const { table, position, you } = turn;
  const drafting = position.phase === "orders";
  const step = drafting ? plan.actions : nextStep(plan.actions);
  const [first] = step;
  const scene = planOnTheMap(table, position, you.seat, plan.actions);
  const prompt = <span class="hint">{plan.reason}</span>;
  const target =
    first?.type === "attack" ? you.targets.find(({ from, to }) => from === first.from && to === first.to) : undefined;
  const fight = target && turn.realDice?.(target);
  if (first?.type === "attack" && fight) {
    const { from, to, stop_at } = first;
    return {
      prompt,
      detail: (
        <>
          <b>
            Attack {placeName(table, to)} from {placeName(table, from)}
            {stop_at ? `, ${untilStop(stop_at)}` : ""}.
          </b>{" "}
          {fight.forecast}
        </>
      ),
      scene: { ...scene, chosen: [from, to], follow: [to, from], closely: true, survey: undefined },
      controls: fight.controls,
    };
  }
  const follow = () => {
    if (!drafting) return turn.play(...step);
    draft.edit(step.filter(isOrder));
    leave();
  };
  const movingIn = first?.type === "occupy" ? adviceOnTheMap(table, position, step) : undefined;
  return {
    prompt,
    detail: <b>{adviceInWords(table, step, drafting ? "" : "next, ")}</b>,
    scene: movingIn
      ? { ...scene, ...movingIn, arrows: [...(movingIn.arrows ?? []), ...(scene.arrows ?? [])], spotlight: [] }
      : scene,
    controls: (
      <>
        <Button onClick={leave}>Another move</Button>
        <Button kind="primary" hotkey="y" onClick={follow}>
          Do it
        </Button>
      </>
    ),
  };
}

const sentence = (error: Error) => capital(error.message).replace(/\.?$/, ".");

function stuck(error: Error, retry: () => void, showPlayers: () => void): Move {
  const passing = error instanceof Refusal && error.passing;
  return {
    prompt: passing ? "There is no answer. The board is kept." : "This position cannot be played yet.",
    problem: sentence(error),
    controls: (
      <Button kind="primary" onClick={passing ? retry : showPlayers}>
        {passing ? "Try again" : "See the players and the turn"}
      </Button>
    ),
  };
}

const unadvised = (error: Error, retry: () => void, leave: () => void): Move => ({
  prompt: "The board is kept.",
  problem: `There is no advice. ${sentence(error)}`,
  controls: (
    <>
      <Button onClick={leave}>Another move</Button>
      <Button kind="primary" onClick={retry}>
        Try again
      </Button>
    </>
  ),
});

interface Ways {
  onNameCards: () => void;
  onShowPlayers: () => void;
}

/** Playing on the analysis board: the coach's plan step by step, or any move of the mover's own. */
export function usePlay(table: Table, looking: Looking, active: boolean, { onNameCards, onShowPlayers }: Ways) {
  const { key, look, advice, adviceError, busy } = looking;
  const [problem, onProblem] = useState<string>();
  const turn: Turn | undefined =
    active && look?.you
      ? {
          id: `analysis:${look.study.map}`,
          ready: !busy,
          table,
          position: look.position,
          you: look.you,
          problem,
          onProblem,
          play: (...actions) => void (problem || looking.move({ actions })),
          realDice: (target) => turn && realDice(turn, target, (battle) => looking.move({ battle })),
        }
      : undefined;
  const own = useOwnMove(turn);
  // Whoever has left the advice is not shown it again until the next turn.
  const [advised, setAdvised] = useScoped(`${look?.position.round}:${look?.you?.seat}`, true);
  const [chosen, choose] = useScoped(key, 0);
  const plan = advised ? advice?.analysis.plans[chosen] : undefined;
  const leave = () => setAdvised(false);
  const show = (index: number) => {
    choose(index);
    setAdvised(true);
  };

  const decide = (): Move => {
    if (looking.error) return stuck(looking.error, looking.retry, onShowPlayers);
    if (look?.result && look.position.owners.every((owner) => owner === NOBODY)) {
      return { prompt: "The board is empty.", detail: "Press Edit, and give each territory its owner and armies." };
    }
    if (look?.result) {
      const holders = table.names.filter((_, seat) => look.position.owners.includes(seat));
      return {
        prompt: outcome({ ...table, me: NOBODY }, look.result),
        detail:
          holders.length < 2
            ? "Take back, or edit the board: a game needs two sides with land."
            : "Take back, or change a territory to play on from this board.",
      };
    }
    if (!turn || !own.move) return { prompt: "One moment…" };
    const hand = at(turn.position.seats, turn.you.seat);
    const guessed = plan?.actions.some(
      (action) => action.type === "trade" && action.cards.some((card) => !hand.cards.includes(card)),
    );
    if (guessed || (turn.position.phase === "trade" && turn.you.sets.length === 0)) {
      return {
        prompt: `Which cards does ${seatName(table, turn.you.seat)} hold?`,
        detail: "Only cards that are named can be traded.",
        controls: (
          <>
            {turn.position.phase !== "trade" && <Button onClick={leave}>Trade none</Button>}
            <Button kind="primary" icon="card" onClick={onNameCards}>
              Name the cards
            </Button>
          </>
        ),
      };
    }
    const pick: Move["pick"] = (t, gesture) => {
      if (t === undefined) return;
      leave();
      // The advice hides what else was in hand, so no pick may send that.
      if (t !== own.move?.sentBy) own.move?.pick?.(t, gesture);
    };
    if (plan) return { ...following(turn, plan, own.draft, leave), pick };
    if (advised && !advice && !adviceError) return { prompt: <span class="hint">Thinking…</span>, pick };
    if (advised && adviceError) return { ...unadvised(adviceError, looking.retry, leave), pick };
    return { ...own.move, problem };
  };
  const button = turn && (
    <IconButton icon="bulb" label="Follow the advice" hotkey="h" pressed={advised} onClick={() => setAdvised(!advised)} />
  );
  return { move: active ? decide() : undefined, button, shown: plan && chosen, show };
}
