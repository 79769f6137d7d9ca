import type { Scene } from "../../board/scene";
import { placesFor } from "../../model/choices";
import { heldBy } from "../../model/holdings";
import { sum } from "../../model/list";
import { neighbours, placeName } from "../../model/table";
import type { Territory } from "../../model/wire";
import { armies } from "../../model/words";
import { IconButton } from "../../ui/Button";
import { toast } from "../../ui/Toasts";
import { useScoped } from "../../ui/useScoped";
import { teamForecast } from "../../variants/drafts";
import { added, additionBadges, Handful } from "../moves/handful";
import type { Move, Turn } from "../moves/move";
import { useForecast } from "../moves/useForecast";
import { closed } from "./closed";
import { columnsOf, deploymentsOf, isFriendly, spare, staying, withDeployment, withNewColumn } from "./draft";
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
  const foe = turn && column && !isFriendly(turn, column.to) ? column.to : undefined;
  const alone = useForecast(turn?.table.teams ? undefined : turn, foe, sum(columns.map((c) => (c.to === foe ? c.armies : 0))));
  if (turn?.position.phase !== "orders") return undefined;

  const { table, position, you } = turn;
  const forecast = table.teams && foe !== undefined ? teamForecast(turn, foe, draft.saved) : alone;
  const deployed = deploymentsOf(orders);
  const income = you.to_place + sum([...deploymentsOf(position.seats[you.seat]?.orders ?? []).values()]);
  const left = income - sum([...deployed.values()]);
  const deploying = left > 0 && draft.editable && !column;
  const own = heldBy(position, you.seat);
  const places = [...new Set([...own, ...placesFor(you, "place"), ...deployed.keys()])];
  const sources = own.filter((t) => spare(turn, orders, t) > 0 || columns.some((c) => c.from === t));
  const march = (source: Territory, target: Territory) => {
    if (!columns.some((c) => c.from === source && c.to === target)) {
      const next = withNewColumn(turn, orders, source, target);
      if (!next) return toast(`${placeName(table, source)} has too few armies for another column.`);
      draft.edit(next);
    }
    choose({ from: source, to: target });
  };

  // A badge would cover the arrows that leave its territory.
  const badged = [...deployed].filter(([t]) => deploying || !columns.some((c) => c.from === t));
  const shown: Scene = {
    holdings: { ...position, armies: position.armies.map((_, t) => staying(turn, orders, t)) },
    badges: additionBadges(new Map(badged)),
    arrows: columns.map((c) => ({
      ...c,
      seat: you.seat,
      ally: c.for,
      label: String(c.armies),
      faint: draft.editable && from !== undefined && c.from !== from,
      onPick: draft.editable ? () => march(c.from, c.to) : undefined,
    })),
  };
  if (!draft.editable) return closed(turn, draft, shown);

  const scene: Scene = { ...shown, drawing: { ends: (t) => (sources.includes(t) ? neighbours(table, t) : []), onDraw: march } };
  const reachable = from === undefined ? [] : neighbours(table, from);
  const pick: Move["pick"] = (t, gesture) => {
    if (t === undefined) return choose({});
    if (places.includes(t) && (left > 0 || gesture === "back")) {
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
      <Seal turn={turn} draft={draft} undeployed={left} onEdit={march} />
    </>
  );
  if (deploying) {
    return {
      stage: "Deploy",
      prompt: `Deploy ${armies(left)} on your territories.`,
      detail: `${table.teams ? "Only your team" : "Nobody"} sees your orders until the round is resolved.`,
      scene: { ...scene, choices: places },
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
    const saved = draft.saved ? "Your orders are saved." : "Saving…";
    return {
      stage: "March",
      prompt: "Pick where to march from, or seal.",
      detail: `${columns.length > 0 ? "Counters show what stays; pick an arrow to change it." : "Or drag from a counter to its neighbour."} ${saved}`,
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
  const free = spare(turn, orders, from);
  return {
    stage: "March",
    prompt: `Pick where to march from ${placeName(table, from)}.`,
    detail: free > 0 ? `${armies(free)} can still leave.` : "All that can leave have orders: a new column takes a share of them.",
    scene: { ...around, choices: reachable, chosen: [from] },
    pick,
    controls: common,
  };
}
