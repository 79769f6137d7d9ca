import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from helpers import any_legal

import sortie

SHORT = {"opponents": ["aggressive", "random"], "map": "random:10", "rules": {"max_rounds": 4}}


@pytest.fixture
def make():
    made = []

    def make(count, **settings):
        made.append(gymnasium.make_vec("sortie/Risk-v0", count, **{**SHORT, **settings}))
        return made[-1]

    yield make
    for env in made:
        env.close()


@pytest.mark.parametrize("settings", [{}, {"threads": 3}, {"copy": False}])
@pytest.mark.filterwarnings("ignore:the mask forbids")
def test_it_is_gymnasiums_own_vector_of_single_environments(make, settings):
    native, reference = make(4, **settings), make(4, vectorization_mode="sync")
    assert isinstance(native, sortie.RiskVectorEnv)
    assert native.observation_space == reference.observation_space
    assert native.action_space == reference.action_space
    step, rng, endings = native.reset(seed=7), np.random.default_rng(0), np.zeros(2, int)
    assert data_equivalence(step, reference.reset(seed=7), exact=True)
    for i in range(300):
        actions = any_legal(step[-1]["action_mask"], rng) if i % 97 else np.full(4, 3)
        step = native.step(actions)
        assert data_equivalence(step, reference.step(actions), exact=True)
        endings += step[2].sum(), step[3].sum()
    assert endings.all()


def test_gymnasiums_wrappers_count_its_episodes(make):
    env = DictInfoToList(RecordEpisodeStatistics(make(3)))
    env.reset(seed=1)
    returns = []
    for _ in range(200):
        *_, infos = env.step(env.action_space.sample(tuple(env.unwrapped.action_masks())))
        returns += [info["episode"]["r"] for info in infos if "episode" in info]
    assert returns and set(returns) <= {-1, 0, 1}


def test_arrays_are_reused_only_on_request(make):
    for copy in True, False:
        env = make(2, copy=copy)
        first, info = env.reset(seed=1)
        second, *_, later = env.step(env.ask("easy"))
        assert np.shares_memory(first, second) != copy
        assert np.shares_memory(info["action_mask"], later["action_mask"]) != copy
        assert first.flags.writeable == copy


def test_random_actions_are_legal_and_repeat_with_the_seed(make):
    def drawn(env, seed):
        _, info = env.reset(seed=seed)
        for _ in range(200):
            actions = env.random_actions()
            assert info["action_mask"][range(3), actions].all()
            yield actions.tolist()
            *_, info = env.step(actions)

    env = make(3)
    assert list(drawn(env, 1)) == list(drawn(make(3, threads=2), 1)) != list(drawn(env, 2))


def test_random_actions_are_all_as_likely(make):
    env = make(200)
    _, info = env.reset(seed=1)
    legal, state, counts = info["action_mask"][0] == 1, env.copy_state(0), 0
    for _ in range(20):
        env.restore_state(state)
        counts += np.bincount(env.random_actions(), minlength=len(legal))
    expected = 4000 / legal.sum()
    assert legal.sum() > 5 and (abs(counts[legal] - expected) < 4 * expected**0.5).all()


def test_asking_for_an_unknown_strategy_lists_those_that_can_be_asked(make):
    env = make(1)
    env.reset(seed=1)
    with pytest.raises(ValueError, match='valid: aggressive, .* did you mean "hard"') as refusal:
        env.ask("hrad")
    assert "human" not in str(refusal.value)


def test_some_games_can_be_reset_or_restored_alone(make):
    env = make(3)
    start, _ = env.reset(seed=np.array([4, 5, 4]))
    assert np.array_equal(start[0], start[2])
    state = env.copy_state(1)
    stepped, *_ = env.step(env.ask("aggressive"))
    shown, _ = env.restore_state(state, [0])
    assert np.array_equal(shown, [start[1], stepped[1], stepped[2]])
    shown, _ = env.reset(seed=4, options={"reset_mask": np.array([True, False, False])})
    assert np.array_equal(shown, [start[0], stepped[1], stepped[2]])
    shown, _ = env.restore_state(env.sample_state(2))
    assert np.array_equal(shown, [stepped[2]] * 3)


def test_a_bad_batch_is_refused_and_plays_nothing(make):
    env = make(2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([0, 0])
    env.reset(seed=1)
    before = env.copy_state(0)
    for actions in 0, [0], [[0], [0]], [0.0, 1.0], [None, None]:
        with pytest.raises(ValueError, match="step takes 2 whole numbers"):
            env.step(actions)
    with pytest.raises(ValueError, match="no game 2"):
        env.copy_state(2)
    assert env.copy_state(0) == before


def test_flags_and_numbers_of_games_are_not_taken_for_each_other(make):
    env = make(2)
    start, _ = env.reset(seed=np.array(1))
    state = env.copy_state(1)
    for games in [False, True], np.array([False, True]), 1:
        with pytest.raises(TypeError, match="games must be a"):
            env.restore_state(state, games)
    with pytest.raises(TypeError, match="True or False for each game"):
        env.reset(options={"reset_mask": [0, 1]})
    assert np.array_equal(env.restore_state(state, [])[0], start)
