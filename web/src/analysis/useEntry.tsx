import { useMemo, useState } from "preact/hooks";
import type { Study } from "../api/coach";
import type { Scene } from "../board/scene";
import type { Move } from "../game/moves/move";
import { at } from "../model/list";
import { isSimultaneous, placeName, type Table } from "../model/table";
import { NEUTRAL, NOBODY, type Seat, type Territory } from "../model/wire";
import { count } from "../model/words";
import { Button, IconButton } from "../ui/Button";
import { useScoped } from "../ui/useScoped";
import { HoldingDialog } from "./HoldingDialog";
import { edit, editing } from "./history";
import { Chips, Keypad } from "./Keypad";
import { readingOrder, withHolding, withOwner, withPlayer, withTurn } from "./study";

/**
 * Entering a board. It goes through the empty territories by itself, so that nobody need aim at the map:
 * a territory takes one tap for its armies, and one more if its owner is not the last one's.
 */
export function useEntry(table: Table, study: Study, colourNames: string[]) {
  const { owners, armies, turn } = study.position;
  const order = useMemo(() => readingOrder(table.map), [table.map]);
  const empty = order.filter((t) => owners[t] === NOBODY);
  const [selected, select] = useState<Territory | undefined>(empty[0]);
  const previous = order[order.indexOf(selected ?? -1) - 1];
  const [lastOwner, setLastOwner] = useState<Seat>(owners[previous ?? -1] ?? 0);
  const [tens, setTens] = useScoped(selected ?? -1, 0);
  const [detailed, setDetailed] = useState(false);

  const players = [...table.names.keys()];
  const seats = owners.includes(NEUTRAL) ? [...players, NEUTRAL] : players;
  const ownerFor = (t: Territory) => [at(owners, t), lastOwner].find((owner) => seats.includes(owner)) ?? 0;
  const goTo = (t: Territory | undefined) => {
    setTens(0);
    select(t);
  };
  const painting: Scene["painting"] = (from) => {
    const [owner, topic] = [ownerFor(from), `stroke ${performance.now()}`];
    return (t) => edit((s) => withOwner(s, t, owner), { topic });
  };
  const pick: Move["pick"] = goTo;
  const advise = () => editing.set(false);

  if (selected === undefined) {
    const inTurns = !isSimultaneous(table.rules);
    const move: Move = {
      prompt: inTurns ? "Whose turn is it?" : "Ask for advice when the board is right.",
      detail: `${empty.length > 0 ? `${count(empty.length, "territory is", "territories are")} empty. ` : ""}Pick a territory to change it. Cards are under Players.`,
      scene: { painting },
      pick,
      controls: (
        <div class="entry-pad">
          {inTurns && (
            <Chips
              table={table}
              label="Whose turn"
              seats={players}
              value={turn}
              onChange={(seat) => edit((s) => withTurn(s, seat))}
            />
          )}
          <Button kind="primary" icon="bulb" hotkey="h" onClick={advise}>
            Get advice
          </Button>
        </div>
      ),
    };
    return { move, goTo };
  }

  const owner = ownerFor(selected);
  const place = order.indexOf(selected);
  const enter = (holder: Seat, held: number) => {
    const topic = `territory ${selected}`;
    edit((s) => withHolding(s, selected, holder, held), { touched: selected, topic });
    if (holder !== NOBODY) setLastOwner(holder);
    goTo(empty.find((t) => order.indexOf(t) > place) ?? empty.find((t) => t !== selected));
  };
  const choose = (seat: Seat) => {
    setLastOwner(seat);
    edit((s) => withOwner(s, selected, seat), { touched: selected, topic: `territory ${selected}` });
  };
  const addPlayer = () => {
    edit((s) => withPlayer(s, colourNames));
    choose(players.length);
  };
  const step = (by: number) => goTo(order.at((place + by) % order.length));
  const move: Move = {
    prompt: `${placeName(table, selected)}: whose, and how many?`,
    detail: `${empty.length > 0 ? `${empty.length} to go. ` : ""}Drag from a counter to paint land.`,
    scene: {
      badges: new Map([[selected, { text: "?", tone: "plain" }]]),
      chosen: [selected],
      follow: [selected],
      closely: true,
      painting,
    },
    pick,
    exit: (
      <>
        <IconButton icon="back" label="Previous territory" hotkey="," onClick={() => step(-1)} />
        <IconButton icon="next" label="Next territory" hotkey="." onClick={() => step(1)} />
        <Button icon="bulb" hotkey="h" onClick={advise}>
          Get advice
        </Button>
      </>
    ),
    controls: (
      <div class="entry-pad">
        <Chips
          table={table}
          label="Owner"
          seats={seats}
          value={owner}
          onChange={choose}
          onAdd={players.length < colourNames.length ? addPlayer : undefined}
        />
        <Keypad tens={tens} onTens={setTens} onEnter={(n) => enter(owner, n)} onMore={() => setDetailed(true)} />
        {detailed && (
          <HoldingDialog
            {...{ table, owner }}
            territory={selected}
            armies={at(armies, selected)}
            onEnter={enter}
            onClose={() => setDetailed(false)}
          />
        )}
      </div>
    ),
  };
  return { move, goTo };
}
