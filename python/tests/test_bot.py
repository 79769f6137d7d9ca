import importlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import VARIANTS, any_network, at_random, play_out, player, run, sim

import sortie

SPY = """
import numpy, sortie
def policy(decision):
    print("thinking")
    with open("seen", "ab") as seen:
        seen.write(decision.observation.tobytes() + decision.action_mask.tobytes())
    return numpy.flatnonzero(decision.action_mask)[0]
sortie.run_bot(policy, sortie.Layout.load("layout.json"))
"""


def faults(report):
    return sum(entrant["faults"] for entrant in report["players"])


@pytest.mark.parametrize("rules", VARIANTS)
def test_a_bot_sees_the_very_arrays_of_the_environment(rules):
    """The bot is an opponent in one game, and self-play then replays that game's moves."""
    settings = {"map": "random:16", "rules": {**rules, "max_rounds": 4}}
    table = sortie.SelfPlayEnv(**settings)
    table.layout.save("layout.json")
    Path("spy.py").write_text(SPY)
    with sortie.RiskEnv([player("spy.py")] * 3, seat=0, **settings) as env:
        play_out(env, env.reset(seed=1)[1], at_random(1))
    table.reset(seed=1)
    choose, expected = at_random(1), b""
    for agent in table.agent_iter():
        seen, _, terminated, truncated, _ = table.last()
        if terminated or truncated:
            table.step(None)
        elif agent == "player_0":
            table.step(choose(seen["action_mask"]))
        else:
            expected += seen["observation"].tobytes() + seen["action_mask"].tobytes()
            table.step(np.flatnonzero(seen["action_mask"])[0])
    seen = Path("seen").read_bytes()
    assert len(seen) > 10 * table.layout.action_count and expected.startswith(seen)


def test_a_policy_without_a_layout_passes_the_check_that_tries_every_option():
    Path("any.py").write_text("import sortie\nsortie.run_bot(lambda d: d.action_mask.argmax())\n")
    assert json.loads(run("sortie", "bot", "check", player("any.py"), "--json"))["passed"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--fog", "on", "--cards", "none", "--setup", "claim"], None),
        (["--map", "europe"], 'trained on the map "classic", and this game is on "europe"'),
        (["--mode", "simultaneous"], "for mode turns, and this game has mode simultaneous"),
    ],
)
def test_an_exported_network_resigns_where_it_cannot_play_and_says_why(options, cause):
    layout = sortie.RiskEnv().layout
    sortie.export_bot("mybot", any_network(layout), layout)
    command = ["sortie", "sim", player("mybot/bot.py"), "random", "--games", "1", "--json"]
    command += ["--max-rounds", "2", "--start-limit", "1m", "--move-limit", "1m", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert faults(json.loads(done.stdout)) == (cause is not None)
    assert cause is None or cause in done.stderr


def test_an_exported_network_passes_the_check_on_its_own_map_and_is_told_so_on_others():
    command = ["sortie", "bot", "check", player(Path(__file__).parent / "testdata/bot-1/bot.py")]
    command += ["--start-limit", "1m", "--move-limit", "1m"]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert 'trained on the map "random:8:1"' in said and "add --map MAP" in said
    assert "steps passed" in run(*command, "--map", "random:8:1", "--mode", "turns")


def test_a_policy_without_a_layout_gets_each_games_own_and_a_seed():
    Path("any.py").write_text(
        "import numpy, sortie\n"
        "def policy(d):\n"
        "    assert len(d.layout.territories) == 11 and d.layout.players == 2\n"
        "    return d.rng.choice(numpy.flatnonzero(d.action_mask))\n"
        "sortie.run_bot(policy)\n"
    )
    games = player("any.py"), "random", "--map", "random:11", "--max-rounds", "5", "--games", "2"
    first, second = (sim(*games, "--seed", "1") for _ in range(2))
    assert faults(first) == 0 and first["digest"] == second["digest"]


def test_a_policy_that_ignores_the_mask_is_told_so():
    Path("rash.py").write_text("import sortie\nsortie.run_bot(lambda decision: 794)\n")
    command = ["sortie", "sim", player("rash.py"), "random", "--games", "1"]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert "the policy chose 794 (end), which the mask does not allow" in said


def test_a_standalone_bot_needs_only_numpy(binary, monkeypatch):
    layout = sortie.RiskEnv().layout
    sortie.export_bot("mybot", any_network(layout), layout, standalone=True)
    Path("only").mkdir()
    for part in Path(np.__file__).parents[1].glob("numpy*"):
        Path("only", part.name).symlink_to(part)
    monkeypatch.setenv("PYTHONPATH", os.path.abspath("only"))
    bot = f'exec:{shutil.which("env")} PATH= "{sys.executable}" -S mybot/bot.py'
    assert faults(sim(bot, "aggressive", "--games", "2", "--max-rounds", "3")) == 0


def test_the_bot_of_every_format_still_plays_its_games():
    bot = player(Path(__file__).parent / "testdata" / "bot-1" / "bot.py")
    report = sim(bot, "aggressive", "--map", "random:8:1", "--games", "4", "--seed", "1")
    assert (faults(report), report["digest"]) == (0, "4a0ca69e4330421848f57634b6475dd0")


def test_a_bad_export_is_refused_and_overwrites_nothing():
    layout = sortie.RiskEnv().layout
    with pytest.raises(ValueError, match="layer 0 has a weight of shape"):
        sortie.Network([(np.zeros((layout.observation_size, 8)), np.zeros(8))])
    with pytest.raises(ValueError, match="NaN"):
        sortie.Network([([[np.nan]], [0])])
    with pytest.raises(ValueError, match="the layout needs"):
        sortie.export_bot("mybot", sortie.Network([([[1]], [0])]), layout)
    Path("bot.py").write_text("mine")
    with pytest.raises(FileExistsError):
        sortie.export_bot(".", any_network(layout), layout)
    assert os.listdir() == ["bot.py"] and Path("bot.py").read_text() == "mine"


def test_damaged_and_later_files_are_named():
    Path("damaged").write_text("{")
    for kind in sortie.Network, sortie.Layout:
        with pytest.raises(ValueError, match="damaged is no saved"):
            kind.load("damaged")
    np.savez("later.npz", format=2)
    with pytest.raises(ValueError, match="upgrade"):
        sortie.Network.load("later.npz")


@pytest.mark.parametrize("name", ["bot.js", "bot.go", "run", "sortie", "sortie/go.mod"])
def test_an_export_keeps_out_of_other_bots_and_files(name):
    layout = sortie.RiskEnv().layout
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("mine")
    before = sorted(Path().rglob("*"))
    with pytest.raises(FileExistsError, match="a folder of its own"):
        sortie.export_bot(".", any_network(layout), layout, standalone=True)
    assert sorted(Path().rglob("*")) == before


def test_a_second_export_leaves_nothing_of_the_first_even_while_it_runs():
    layout = sortie.RiskEnv().layout
    sortie.export_bot("mybot", any_network(layout), layout, standalone=True)
    Path("mybot/sortie/_old.py").touch()
    with sortie.RiskEnv(binary="mybot/sortie/sortie"):
        sortie.export_bot("mybot", any_network(layout), layout, standalone=True)
    assert Path("mybot/sortie/sortie").exists() and not Path("mybot/sortie/_old.py").exists()
    sortie.export_bot("mybot", any_network(layout), layout)
    assert sorted(os.listdir("mybot")) == ["bot.py", "layout.json", "network.npz"]


def test_what_is_no_layout_or_layer_is_named():
    with sortie.RiskEnv() as env, pytest.raises(TypeError, match="env.layout .* not a RiskEnv"):
        sortie.export_bot("mybot", any_network(env.layout), env)
    with pytest.raises(TypeError, match="Layout.load.* not a str"):
        sortie.run_bot(lambda decision: 0, "layout.json")
    with pytest.raises(TypeError, match="layer 0 must be a pair"):
        sortie.Network([np.zeros((3, 3))])


def test_a_network_takes_pytorchs_parameters_as_they_are():
    load = importlib.import_module if os.environ.get("CI") == "true" else pytest.importorskip
    torch = load("torch")
    dense, seen = torch.nn.Linear(4, 9), torch.rand(4)
    decision = sortie.Decision(seen.numpy(), np.ones(9, np.int8), None, None)
    assert sortie.Network([(dense.weight, dense.bias)])(decision) == dense(seen).argmax()
