import { useState } from "preact/hooks";
import type { Timing } from "../api/manage";
import type { Catalogue } from "../api/types";
import { level } from "../memory";
import { at, range } from "../model/list";
import { HUMAN } from "../model/players";
import { useRulesForm } from "../model/useRulesForm";
import type { Rules } from "../model/wire";
import { Button } from "../ui/Button";
import { Choice } from "../ui/Choice";
import { Check, Field } from "../ui/Field";
import { NameField } from "../ui/NameField";
import { useTask } from "../ui/useTask";
import { useTitle } from "../ui/useTitle";
import { begin } from "./begin";
import { PRESETS, type Preset } from "./presets";
import { playedRules, RulesEditor, Unmet } from "./RulesEditor";
import { HERE, ME, SeatsEditor } from "./SeatsEditor";
import { TimingEditor } from "./TimingEditor";
import { useMapChooser } from "./useMapChooser";

export function NewGamePage({ catalogue, withFriends }: { catalogue: Catalogue; withFriends: boolean }) {
  useTitle("New game");
  const [players, setPlayers] = useState(withFriends ? [ME, HUMAN, HUMAN] : [ME, level.get(), level.get(), level.get()]);
  const [names, setNames] = useState<string[]>([]);
  const [rules, setRules] = useState<Rules>(at(PRESETS, 0).rules);
  const [timing, setTiming] = useState<Timing>({ turn_seconds: 0, bank_seconds: 0 });
  const [shuffle, setShuffle] = useState(false);
  const [title, setTitle] = useState("");
  const [hints, setHints] = useState(false);
  const [rulesOpen, setRulesOpen] = useState(false);
  const { map, panel } = useMapChooser(catalogue);
  const [busy, run] = useTask();

  const friends = players.includes(HUMAN);
  const companions = players.flatMap((player, seat) => (player === HERE ? [{ seat, name: names[seat] ?? "" }] : []));
  const company = friends || companions.length > 0;
  const seated = players.includes(ME);
  const preset = PRESETS.find((preset) => preset.rules === rules);
  const { value: form, stale } = useRulesForm(players.length, rules);
  const unsuited = preset?.seats && form && !stale && Object.entries(rules).some(([name, value]) => form.rules[name] !== value);
  const choosePreset = ({ rules, seats }: Preset) => {
    setRules(rules);
    setPlayers([
      ...players,
      ...range(Math.max(0, (seats?.least ?? 0) - players.length)).map(() => (friends ? HUMAN : level.get())),
    ]);
  };
  const create = async () =>
    begin(
      {
        players: players.map((player) => (player === ME || player === HERE ? HUMAN : player)),
        seat: seated ? players.indexOf(ME) : undefined,
        map: map?.id,
        rules: await playedRules(players.length, rules),
        ...timing,
        shuffle: seated && shuffle,
        title: title.trim(),
        hints: company && hints,
      },
      companions,
    );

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
          onChange={(i) => choosePreset(at(PRESETS, i))}
        />
        <section class="stack">
          <h3>Players, in the order of play</h3>
          <SeatsEditor catalogue={catalogue} players={players} names={names} onChange={setPlayers} onRename={setNames} />
          {unsuited && (
            <p class="warning">
              {preset.name} needs {preset.seats?.needs}.
            </p>
          )}
          {!unsuited && !rulesOpen && !stale && <Unmet sentences={form?.unmet} />}
          {company && !seated && <p class="warning">Whoever brings other people plays too: give one of the seats to "You".</p>}
        </section>
        <section class="stack">
          <h3>Time for each turn</h3>
          <TimingEditor timing={timing} onChange={setTiming} />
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
        <details onToggle={(e) => setRulesOpen(e.currentTarget.open)}>
          <summary>All the rules</summary>
          <div class="stack roomy">
            <RulesEditor rules={rules} players={players.length} onChange={setRules} />
            {seated && (
              <Check checked={shuffle} onChange={setShuffle}>
                Random order of play
              </Check>
            )}
            {company && (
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
          <Button kind="primary" disabled={busy || !map || unsuited || (company && !seated)} onClick={() => run(create)}>
            {friends ? "Create and invite" : seated ? "Start the game" : "Watch the bots play"}
          </Button>
        </div>
      </div>
    </main>
  );
}
