import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Catalogue } from "../api/types";
import { level } from "../memory";
import { at } from "../model/list";
import { HUMAN } from "../model/players";
import type { Rules } from "../model/wire";
import { duration } from "../model/words";
import { Button } from "../ui/Button";
import { Choice } from "../ui/Choice";
import { Check, Field, Select } from "../ui/Field";
import { NameField } from "../ui/NameField";
import { useTask } from "../ui/useTask";
import { useTitle } from "../ui/useTitle";
import { begin } from "./begin";
import { PRESETS, TIMES } from "./presets";
import { RulesEditor } from "./RulesEditor";
import { ME, SeatsEditor } from "./SeatsEditor";
import { useMapChooser } from "./useMapChooser";

type Timing = keyof typeof TIMES;

const TIMINGS: [Timing, string][] = [
  ["none", "No limit"],
  ["live", "Live"],
  ["post", "By post"],
];

export function NewGamePage({ catalogue, withFriends }: { catalogue: Catalogue; withFriends: boolean }) {
  useTitle("New game");
  const [players, setPlayers] = useState(withFriends ? [ME, HUMAN, HUMAN] : [ME, level.get(), level.get(), level.get()]);
  const [rules, setRules] = useState<Rules>(at(PRESETS, 0).rules);
  const [seconds, setSeconds] = useState(0);
  const [title, setTitle] = useState("");
  const [hints, setHints] = useState(false);
  const { map, panel } = useMapChooser(catalogue);
  const [busy, run] = useTask();

  const timing = TIMINGS.find(([kind]) => TIMES[kind].includes(seconds))?.[0] ?? "none";
  const friends = players.includes(HUMAN);
  const seated = players.includes(ME);
  const create = async () =>
    begin({
      players: players.map((player) => (player === ME ? HUMAN : player)),
      seat: seated ? players.indexOf(ME) : undefined,
      map: map?.id,
      rules: (await api.rulesForm(players.length, rules)).rules,
      turn_seconds: seconds,
      title: title.trim(),
      hints: friends && hints,
    });

  return (
    <main class="page split">
      <div class="panel stack roomy">
        <h1>New game</h1>
        <h2 class="unseen">Settings</h2>
        <Choice
          look="tiles"
          label="Kind of game"
          value={PRESETS.findIndex((preset) => preset.rules === rules)}
          options={PRESETS.map(({ name, about }, i) => [
            i,
            <span key={name}>
              <b>{name}</b>
              <small>{about}</small>
            </span>,
          ])}
          onChange={(i) => setRules(at(PRESETS, i).rules)}
        />
        <section class="stack">
          <h3>Players, in the order of play</h3>
          <SeatsEditor catalogue={catalogue} players={players} onChange={setPlayers} />
          {friends && !seated && <p class="warning">Whoever invites friends plays too: give one of the seats to "You".</p>}
        </section>
        <section class="stack">
          <h3>Time for each turn</h3>
          <div class="row">
            <Choice
              label="Time for each turn"
              value={timing}
              options={TIMINGS}
              onChange={(kind) => setSeconds(at(TIMES[kind], 1))}
            />
            {seconds > 0 && (
              <Select
                label="How long"
                value={seconds}
                options={TIMES[timing].toSorted((a, b) => a - b).map((s) => [s, duration(s)])}
                onChange={setSeconds}
              />
            )}
          </div>
          {seconds > 0 && (
            <small class="muted">A stand-in finishes a missed turn. After two in a row, a bot takes the seat.</small>
          )}
        </section>
        <div class="fields">
          <NameField limit={catalogue.limits.name} />
          <Field label="Name of the game">
            <input
              value={title}
              maxLength={catalogue.limits.name}
              placeholder="Optional"
              onInput={(e) => setTitle(e.currentTarget.value)}
            />
          </Field>
        </div>
        <details>
          <summary>All the rules</summary>
          <div class="stack roomy">
            <RulesEditor rules={rules} players={players.length} onChange={setRules} />
            {friends && (
              <Check checked={hints} onChange={setHints}>
                Allow hints from the strongest bot
              </Check>
            )}
          </div>
        </details>
      </div>
      <div class="stack roomy sticky">
        {panel}
        <div class="launch">
          <Button kind="primary" disabled={busy || !map || (friends && !seated)} onClick={() => run(create)}>
            {friends ? "Create and invite" : seated ? "Start the game" : "Watch the bots play"}
          </Button>
        </div>
      </div>
    </main>
  );
}
