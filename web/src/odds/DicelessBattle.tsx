import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Battle } from "../api/types";
import { OptionField } from "../home/RulesEditor";
import { useRulesForm } from "../model/useRulesForm";
import { NOBODY, type Palette, type Rules, type Seat } from "../model/wire";
import { Stepper } from "../ui/Amount";
import { Button } from "../ui/Button";
import { Select } from "../ui/Field";
import { Mark } from "../ui/Mark";
import { useLoad } from "../ui/useLoad";
import { Answer } from "./Answer";
import { MOST_ARMIES, useProblems } from "./useProblems";

/** The options of a simultaneous game that a battle takes. */
const OPTIONS = ["combat", "losses"];

const nameOf = (seat: Seat) => (seat === 0 ? "Defender" : `Attacker ${seat}`);

/** The result of a battle without dice between two or more forces. */
export function DicelessBattle({ palette }: { palette: Palette }) {
  const [wanted, setWanted] = useState<Rules>({ mode: "simultaneous" });
  const { value: form, error: formError } = useRulesForm(palette.seats.length, wanted);
  const { combat = "", losses } = form?.rules ?? {};
  const [listed, setForces] = useState<Battle["forces"]>([
    { seat: 0, armies: 3, defender: true },
    { seat: 1, armies: 4 },
    { seat: 2, armies: 1, for: 1 },
  ]);
  const forces = listed.map((f) => ({ ...f, for: form?.support && (f.for ?? 0) < listed.length ? f.for : undefined }));
  const { problems, reporter } = useProblems();
  const battle = { combat, forces: forces.map((f) => ({ ...f, name: nameOf(f.seat) })), losses };
  const {
    value,
    error = formError,
    stale,
  } = useLoad(form && JSON.stringify(battle), async () => ({ forces, ...(await api.fight(battle)) }), 60);
  const stances = (seat: Seat) =>
    forces.filter((f) => f.seat !== seat).map((f): [Seat, string] => [f.seat, `For ${nameOf(f.seat).toLowerCase()}`]);
  return (
    <div class="split">
      <div class="panel stack roomy">
        <div class="fields">
          {form?.fields
            .filter(({ name }) => OPTIONS.includes(name))
            .map((field) => (
              <OptionField
                key={field.name}
                field={field}
                wanted={wanted[field.name]}
                onChange={(v) => setWanted({ ...wanted, [field.name]: v })}
              />
            ))}
        </div>
        <ul class="rows wrapping">
          {forces.map((force, seat) => (
            <li key={seat}>
              <Mark palette={palette} seat={seat} />
              <b class="name">{nameOf(seat)}</b>
              <Stepper
                label={nameOf(seat)}
                value={force.armies}
                least={1}
                most={MOST_ARMIES}
                onChange={(armies) => setForces(forces.with(seat, { ...force, armies }))}
                onProblem={reporter(nameOf(seat))}
              />
              {form?.support && seat > 0 && (
                <Select
                  label={`Whom ${nameOf(seat)} fights for`}
                  value={force.for ?? NOBODY}
                  options={[[NOBODY, "For itself"], ...stances(seat)]}
                  onChange={(ally) => setForces(forces.with(seat, { ...force, for: ally === NOBODY ? undefined : ally }))}
                />
              )}
            </li>
          ))}
        </ul>
        <div class="row">
          <Button
            icon="plus"
            disabled={forces.length >= palette.seats.length}
            onClick={() => setForces([...forces, { seat: forces.length, armies: 2 }])}
          >
            Add a force
          </Button>
          <Button kind="quiet" disabled={forces.length <= 2} onClick={() => setForces(forces.slice(0, -1))}>
            Remove the last
          </Button>
        </div>
      </div>
      <Answer problems={problems} error={error} stale={stale}>
        {value && (
          <>
            <h2>
              {value.holder === NOBODY
                ? "Nobody is left to hold it"
                : `${nameOf(value.holder)} ${value.holder === 0 ? "holds" : "takes"} the territory`}
            </h2>
            <ul class="rows">
              {value.forces.map(({ armies }, seat) => (
                <li key={seat}>
                  <Mark palette={palette} seat={seat} />
                  <span class="name">{nameOf(seat)}</span>
                  <span class="muted">{armies} →</span>
                  <b>{value.survivors[seat]}</b>
                </li>
              ))}
            </ul>
            <p class="explanation">{value.explanation}</p>
          </>
        )}
      </Answer>
    </div>
  );
}
