import numpy as np
import pytest
from helpers import VARIANTS, run

import sortie


@pytest.mark.parametrize("rules", VARIANTS)
def test_both_forms_play_the_same_game(rules):
    settings = {"map": "random:12", "rules": {**rules, "max_rounds": 20}}
    env, batch = sortie.SelfPlayEnv(**settings), sortie.SelfPlayVectorEnv(1, **settings)
    env.reset(seed=1)
    shown, batch_info = batch.reset(seed=1)
    results, batch_results = {}, np.zeros(4)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, info = env.last()
        assert seen in env.observation_space(agent)
        assert set(env.agents) == env.rewards.keys() == env.terminations.keys() == env.infos.keys()
        if terminated or truncated:
            assert agent not in results and not seen["action_mask"].any()
            results[agent] = reward
            env.step(None)
            continue
        assert agent == f"player_{batch_info['seat'][0]}" and reward == 0
        assert np.array_equal(seen["observation"], shown[0])
        assert np.array_equal(seen["action_mask"], batch_info["action_mask"][0])
        assert np.array_equal(seen["action_mask"], info["action_mask"])
        action = env.ask("easy")
        env.step(action)
        shown, rewards, *ended, batch_info = batch.step([action])
        batch_results += rewards[0]
    assert np.any(ended) and [results[a] for a in env.possible_agents] == list(batch_results)
    env.save_record("game.jsonl")
    run("sortie", "replay", "game.jsonl", "--verify")


@pytest.mark.filterwarnings("ignore:the mask forbids")
def test_an_illegal_action_puts_out_only_its_agent_and_a_cap_truncates_the_rest():
    env = sortie.SelfPlayEnv(3, rules={"max_rounds": 1})
    env.reset(seed=1)
    env.step(-1)
    state, endings = env.copy_state(), {}
    with pytest.raises(ValueError, match="player_0 must step with None"):
        env.step(0)
    for agent in env.agent_iter():
        _, reward, terminated, truncated, info = env.last()
        endings[agent] = reward, terminated, truncated, info["illegal_action"]
        env.step(None if terminated or truncated else env.ask("aggressive"))
    capped = 0, False, True, False
    assert endings == {"player_0": (-1, True, False, True), "player_1": capped, "player_2": capped}
    env.restore_state(state)
    assert (env.agents, env.agent_selection) == (["player_1", "player_2"], "player_1")


def test_a_rival_does_not_see_a_draft_and_a_teammate_does():
    env = sortie.SelfPlayEnv(rules={"mode": "simultaneous", "teams": 2})
    env.reset(seed=1)
    before = [env.observe(agent)["observation"] for agent in env.agents]
    env.step(env.ask("aggressive"))
    after = [env.observe(agent)["observation"] for agent in env.agents]
    assert list(map(np.array_equal, before, after)) == [False, True, False, True]


@pytest.mark.parametrize("call", ["step", "reset", "restore_state"])
def test_after_ctrl_c_the_selected_agent_is_the_mover(call, monkeypatch):
    class Interrupted:
        def readline(self):
            patch.undo()
            raise KeyboardInterrupt

    table, twin = (sortie.SelfPlayEnv(rules={"setup": "claim"}) for _ in range(2))
    for env in table, twin:
        env.reset(seed=1)
    start = twin.copy_state()
    for env in table, twin:
        env.step(0)
    argument = {"step": 1, "reset": 2, "restore_state": start}[call]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(table._games.engine, "_output", Interrupted())
        getattr(table, call)(argument)
    getattr(twin, call)(argument)
    assert table.agent_selection == twin.agent_selection != "player_1"
    assert np.array_equal(table.last()[4]["action_mask"], twin.action_masks())
