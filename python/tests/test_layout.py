import json
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, VARIANTS

import sortie


def test_the_columns_say_what_the_record_does():
    with sortie.RiskEnv(seat=0) as env:
        observation, _ = env.reset(seed=1)
        env.save_record("game.jsonl")
    start, layout = json.loads(Path("game.jsonl").read_text())["start"], env.layout
    owners, armies = np.array(start["owners"]), np.array(start["armies"])

    def expect(table, name, values):
        np.testing.assert_allclose(layout.column(observation, table, name), values, rtol=1e-6)

    def few(n):
        return n / (n + 10)

    for seat in range(4):
        expect("territories", f"owner_{seat}", owners == seat)
        shares = [np.mean(owners[layout.continent_of == c] == seat) for c in range(6)]
        expect("continents", f"share_{seat}", shares)
    expect("territories", "own_armies", few(armies) * (owners == 0))
    expect("territories", "other_armies", few(armies) * (owners != 0))
    fronts = [a for a, b in layout.edges.T if owners[a] == 0 and owners[b] != 0]
    expect("territories", "border", np.isin(range(42), fronts))
    expect("seats", "territories", np.bincount(owners) / 42)
    totals = np.bincount(owners, armies)
    expect("seats", "armies", totals / (totals + 50))
    expect("seats", "turn", [1, 0, 0, 0])
    expect("game", "phase_place", [1])
    expect("game", "to_place", [few(start["to_place"])])
    expect("game", "next_set", [few(4)])
    assert layout.column(observation, "seats", "income")[0] == pytest.approx(few(start["to_place"]))


def test_the_classic_board_has_its_graph_and_795_actions():
    with sortie.RiskEnv() as env:
        layout = env.layout
    assert (layout.action_count, layout.edges.shape, layout.bonuses.sum()) == (795, (2, 166), 24)
    attacks = layout.action_kinds == "attack_half"
    routes = layout.action_sources[attacks], layout.action_targets[attacks]
    assert np.array_equal(routes, layout.edges)
    words = {layout.describe(action) for action in range(795)}
    assert len(words) == 795
    assert {"attack_all from Alaska to Kamchatka", "place_one on Peru", "end"} <= words
    assert layout.table(np.zeros((5, 3, layout.observation_size)), "seats").shape == (5, 3, 4, 10)
    with pytest.raises(ValueError, match="no column 'unseen'"):
        layout.column(np.zeros(layout.observation_size), "territories", "unseen")


def test_the_manual_names_every_column_and_kind_of_action():
    manual = (ROOT / "docs" / "python-layout.md").read_text()
    more = [{"setup": "deal"}, {"mode": "simultaneous", "build_every": 2}]
    for players, rules in [(2, {}), *((4, rules) for rules in VARIANTS + more)]:
        layout = sortie.SelfPlayEnv(players, rules=rules).layout
        for name in {*layout.action_kinds, *sum(layout.columns.values(), ())}:
            assert f"`{name}`" in manual or f"`{name[:-1]}0`" in manual
