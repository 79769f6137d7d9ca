import json
import os
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from helpers import VARIANTS, any_network, at_random, play_out, player, run

import sortie


def same(a, b):
    return data_equivalence(tuple(a), tuple(b), exact=True)


@pytest.mark.parametrize("rules", VARIANTS)
@pytest.mark.filterwarnings("ignore:the mask forbids")
def test_gymnasiums_checker_passes(rules):
    with gymnasium.make("sortie/Risk-v0", opponents=["aggressive"] * 3, rules=rules) as env:
        check_env(env, skip_render_check=bool(rules))


@pytest.mark.parametrize("rules", VARIANTS)
def test_masked_play_is_legal_and_its_record_verifies(rules):
    with sortie.RiskEnv(["random", "easy", "defensive"], rules={**rules, "max_rounds": 12}) as env:
        _, info = env.reset(seed=3)
        steps = play_out(env, info, env.action_space.sample)
        for observation, reward, terminated, truncated, info in steps:
            assert observation in env.observation_space and info["illegal_action"] is False
            assert (type(reward), type(terminated), type(truncated)) == (float, bool, bool)
        assert np.array_equal(env.action_masks(), info["action_mask"])
        assert not any(step[1] for step in steps[:-1])
        env.save_record("game.jsonl")
    run("sortie", "replay", "game.jsonl", "--verify")


def test_arrays_are_never_reused():
    with sortie.RiskEnv() as env:
        first, info = env.reset(seed=1)
        kept = first.copy(), info["action_mask"].copy()
        play_out(env, info, at_random(1))
    assert same(kept, (first, info["action_mask"]))


def test_a_seed_repeats_a_whole_series_and_another_does_not():
    def series(seed):
        with sortie.RiskEnv(["random", "easy"], map="random:15", rules={"max_rounds": 9}) as env:
            starts = (env.reset(seed=s) for s in (seed, None, None))
            return [step for _, info in starts for step in play_out(env, info, at_random(0))]

    assert same(series(5), series(5))
    assert not same(series(5), series(6))
    assert not same(series(None), series(None))


def test_the_seat_is_drawn_unless_it_is_given():
    with sortie.RiskEnv() as drawn, sortie.RiskEnv(seat=2) as given:
        assert {drawn.reset(seed=seed)[1]["seat"] for seed in range(30)} == {0, 1, 2, 3}
        assert {given.reset(seed=seed)[1]["seat"] for seed in np.arange(30)} == {2}


def test_a_cap_truncates_and_a_win_terminates():
    for rules, want in ({"max_rounds": 2}, (0, False, True)), ({}, (1, True, False)):
        with sortie.RiskEnv(["random"], rules=rules) as env:
            _, info = env.reset(seed=1)
            assert play_out(env, info, lambda _: env.ask("medium"))[-1][1:4] == want
            with pytest.raises(gymnasium.error.ResetNeeded):
                env.step(0)


@pytest.mark.parametrize("action", [794, 795, -1, 10**30])
@pytest.mark.filterwarnings("ignore:the mask forbids")
def test_an_illegal_action_resigns(action):
    with sortie.RiskEnv() as env:
        env.reset(seed=1)
        _, reward, terminated, truncated, info = env.step(action)
        assert (reward, terminated, truncated, info["illegal_action"]) == (-1, True, False, True)
        env.save_record("game.jsonl")
        assert not env.reset()[1]["illegal_action"]
    lines = [json.loads(line) for line in Path("game.jsonl").read_text().splitlines()]
    assert any("illegal action" in line.get("fault", "") for line in lines)
    assert "result" in lines[-1]


def test_what_is_no_action_is_refused_and_plays_nothing():
    with sortie.RiskEnv() as env:
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)
        env.reset(seed=1)
        before = env.copy_state()
        for action in 1.5, True, None, "end", np.array([1, 2]):
            with pytest.raises(TypeError, match="an action must be a whole number"):
                env.step(action)
        assert env.copy_state() == before


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"opponents": ["agressive"]}, 'did you mean "aggressive"'),
        ({"opponents": "aggressive"}, "must be a list"),
        ({"opponents": 3}, "must be a list"),
        ({"opponents": []}, "SelfPlayEnv"),
        ({"opponents": ["random"] * 8}, "2 to 8 players"),
        ({"opponents": ["exec:no-such-bot"]}, "no-such-bot"),
        ({"map": "nowhere.map"}, "nowhere.map"),
        ({"map": "random:3"}, "territories"),
        ({"rules": {"max_round": 5}}, "max-rounds"),
        ({"map": 30}, "map must be a file or a name"),
        ({"rules": {1: 2}}, 'unknown option "1"'),
        ({"rules": {"max_rounds": 5, "max-rounds": 9}}, "max-rounds twice"),
        ({"rules": "fog"}, "must be a dict"),
        ({"seat": 4}, "from 0 to 3"),
        ({"render_mode": "movie"}, "render_mode"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises((ValueError, TypeError), match=message):
        sortie.RiskEnv(**settings)


def test_a_state_goes_on_alike_in_another_environment():
    settings = {"opponents": ["random", "easy"], "rules": {"fog": True, "max_rounds": 10}}
    with sortie.RiskEnv(**settings) as env, sortie.RiskEnv(**settings) as other:
        env.reset(seed=2)
        for _ in range(30):
            observation, *_, info = env.step(env.ask("aggressive"))
        assert same(other.restore_state(env.copy_state()), (observation, info))
        assert same(play_out(other, info, at_random(1)), play_out(env, info, at_random(1)))
        with pytest.raises(ValueError, match="damaged"):
            env.restore_state(env.copy_state()[:-1])


def test_samples_look_alike_and_go_on_differently():
    with sortie.RiskEnv(rules={"fog": True, "max_rounds": 4}) as env:
        shown = env.reset(seed=2)
        samples = [env.sample_state(seed) for seed in (1, 1, 2, None, None)]
        assert samples[0] == samples[1] and len(set(samples)) == 4
        endings = set()
        for sample in samples:
            assert same(env.restore_state(sample), shown)
            endings.add(play_out(env, shown[1], at_random(1))[-1][0].tobytes())
        assert len(endings) == 4


def test_a_process_is_the_opponent_that_its_strategy_is():
    def episode(opponent):
        with sortie.RiskEnv([opponent], map="random:12", rules={"max_rounds": 8}) as env:
            return play_out(env, env.reset(seed=1)[1], at_random(1))

    assert same(episode("exec:sortie bot run random"), episode("random"))


def test_an_opponent_that_fails_resigns_with_a_warning():
    Path("quitter.py").write_text(
        "import json, sys\n"
        "for request in map(json.loads, sys.stdin):\n"
        "    print(json.dumps({'id': request['id']}), flush=True)\n"
    )
    with sortie.RiskEnv([player("quitter.py")], seat=0) as env:
        _, info = env.reset(seed=1)
        with pytest.warns(RuntimeWarning, match="quitter.py.* resigned a game by a fault"):
            assert play_out(env, info, at_random(1))[-1][1] == 1


def test_a_picture_shows_only_what_the_mover_sees():
    with sortie.RiskEnv(rules={"fog": True}, map="random:60", render_mode="svg") as env:
        observation, _ = env.reset(seed=1)
        unseen = env.layout.column(observation, "territories", "unseen").sum()
        assert env.render().count(": unseen</title>") == unseen > 0


def test_frames_differ_and_keep_their_size_to_the_end():
    with sortie.RiskEnv(["random"] * 7, map="random:16", render_mode="rgb_array") as env:
        _, info = env.reset(seed=1)
        first = env.render()
        play_out(env, info, lambda _: env.ask("medium"))
        last = env.render()
    assert first.shape == last.shape and first.shape[2] == 3 and first.dtype == np.uint8
    assert (first != last).mean() > 0.1


def test_a_path_is_a_bots_folder_whatever_its_name(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    layout = sortie.RiskEnv().layout
    sortie.export_bot("easy", any_network(layout), layout)
    with sortie.RiskEnv([Path("easy")], seat=1) as env, sortie.RiskEnv(["easy"], seat=1) as other:
        assert not same(env.reset(seed=1), other.reset(seed=1))


def test_every_environment_refuses_a_negative_seed_alike():
    envs = sortie.RiskVectorEnv(2)
    for env, seed in (
        (sortie.RiskEnv(), -1),
        (sortie.SelfPlayEnv(), -1),
        (envs, -1),
        (envs, [1, -1]),
    ):
        with pytest.raises(ValueError, match="seed must be 0 or more, not -1"):
            env.reset(seed=seed)


def test_options_that_reset_ignores_are_named():
    for env in sortie.RiskEnv(), sortie.RiskVectorEnv(2):
        with pytest.warns(RuntimeWarning, match="reset ignores the options .'seat'"):
            env.reset(options={"seat": 1})


@pytest.mark.parametrize(
    ("make", "action", "words"),
    [
        (sortie.RiskEnv, 794, r"action 794 \(end\), so"),
        (sortie.SelfPlayEnv, 900, "an action outside 0 to 794, so"),
        (lambda: sortie.RiskVectorEnv(2), [794, 794], r"action 794 \(end\) in game 0"),
    ],
)
def test_only_the_first_illegal_action_is_warned_of(make, action, words):
    env = make()
    env.reset(seed=1)
    with pytest.warns(RuntimeWarning, match=f"the mask forbids {words}") as warned:
        env.step(action)
    env.reset(seed=1)
    env.step(action)  # here any warning is an error
    assert [warning.filename for warning in warned] == [__file__]
