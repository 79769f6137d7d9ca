import type { Scene } from "../../board/scene";
import { heldBy, reinforced } from "../../model/holdings";
import { sum } from "../../model/list";
import { neighbours, placeName } from "../../model/table";
import type { Territory } from "../../model/wire";
import { armies, list } from "../../model/words";
import { Button, IconButton } from "../../ui/Button";
import { toast } from "../../ui/Toasts";
import { useScoped } from "../../ui/useScoped";
import { added, additionBadges, Handful } from "../moves/handful";
import type { Move, Turn } from "../moves/move";
import { useForecast } from "../moves/useForecast";
import { columnsOf, deploymentsOf, spare, withColumn, withDeployment } from "./draft";
import { editing } from "./editing";
import { Seal } from "./Seal";
import type { Draft } from "./useDraft";

/** Writing a simultaneous round's orders: deploying, then drawing columns, then sealing. */
export function useOrders(turn: Turn | undefined, draft: Draft): Move | undefined {
  const round = turn?.position.round ?? 0;
  const [{ from, to }, choose] = useScoped<{ from?: Territory; to?: Territory }>(round, {});
  const [handful, setHandful] = useScoped(round, 1);
  const { orders } = draft;
  const columns = columnsOf(orders);
  const column = columns.find((c) => c.from === from && c.to === to);
  const foe = column && turn?.position.owners[column.to] !== turn?.you.seat ? column.to : undefined;
  const forecast = useForecast(turn, foe, sum(columns.map((c) => (c.to === foe ? c.armies : 0))));
  if (turn?.position.phase !== "orders") return undefined;

  const { table, state, position, you } = turn;
  const deployed = deploymentsOf(orders);
  const income = you.to_place + sum([...deploymentsOf(position.seats[you.seat]?.orders ?? []).values()]);
  const left = income - sum([...deployed.values()]);
  const own = heldBy(position, you.seat);
  const scene: Scene = {
    holdings: reinforced(position, deployed),
    badges: additionBadges(deployed),
    arrows: columns.map((c) => ({
      ...c,
      seat: you.seat,
      ally: c.for,
      label: String(c.armies),
      faint: from !== undefined && c.from !== from,
    })),
  };
  if (draft.sealed) {
    return {
      stage: "Seal",
      prompt: `Sealed. Waiting for ${list(state.seats.filter((seat) => seat.must_act).map((seat) => seat.name))}.`,
      detail: "You can change your orders until the last player seals.",
      scene,
      controls: (
        <Button hotkey="u" onClick={draft.unseal}>
          Edit orders
        </Button>
      ),
    };
  }

  const sources = own.filter((t) => spare(turn, orders, t) > 0 || columns.some((c) => c.from === t));
  const reachable = from === undefined ? [] : neighbours(table, from);
  const march = (source: Territory, target: Territory) => {
    const free = spare(turn, orders, source);
    if (!columns.some((c) => c.from === source && c.to === target)) {
      if (free === 0)
        return toast(`Every spare army in ${placeName(table, source)} has orders. Make another column smaller first.`);
      draft.edit(withColumn(orders, source, target, free));
    }
    choose({ from: source, to: target });
  };
  const pick: Move["pick"] = (t, gesture) => {
    if (t === undefined) return choose({});
    if (own.includes(t) && (left > 0 || gesture === "back")) {
      const there = deployed.get(t) ?? 0;
      const change = added(gesture, handful, left, there);
      if (change !== 0) draft.edit(withDeployment(turn, orders, t, there + change));
      return choose({});
    }
    // While a column is being edited, a pick of the player's own land begins the next one.
    if (from !== undefined && reachable.includes(t) && !(column && sources.includes(t))) return march(from, t);
    choose(sources.includes(t) && (t !== from || column) ? { from: t } : {});
  };
  const common = (
    <>
      <IconButton icon="undo" label="Undo" hotkey="u" disabled={!draft.canUndo} onClick={draft.undo} />
      <Seal turn={turn} draft={draft} undeployed={left} />
    </>
  );
  if (left > 0) {
    return {
      stage: "Deploy",
      prompt: `Deploy ${armies(left)} on your territories.`,
      detail: "Nobody sees your orders until the round is resolved.",
      scene: { ...scene, choices: own },
      pick,
      controls: (
        <>
          <Handful total={income} value={handful} onChange={setHandful} />
          {common}
        </>
      ),
    };
  }
  if (from === undefined) {
    return {
      stage: "March",
      prompt: "Pick where to march from, or seal.",
      detail: !draft.saved
        ? "Saving…"
        : orders.length > 0
          ? "Your orders are saved."
          : "Armies without orders hold their ground.",
      scene: { ...scene, choices: sources },
      pick,
      controls: common,
    };
  }
  const lit = [from, ...reachable];
  const around = { ...scene, spotlight: lit, follow: lit, closely: true };
  if (column) {
    return {
      ...editing(turn, draft, column, forecast, () => choose({})),
      stage: "March",
      scene: { ...around, chosen: [from, column.to] },
      pick,
    };
  }
  return {
    stage: "March",
    prompt: `Pick where to march from ${placeName(table, from)}.`,
    detail: `${armies(spare(turn, orders, from))} can still leave. Pick a column's target again to change it.`,
    scene: { ...around, choices: reachable, chosen: [from] },
    pick,
    controls: common,
  };
}
