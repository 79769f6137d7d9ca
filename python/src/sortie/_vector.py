"""Many games that step together in one engine."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._arguments import Rules, checked_seed, listed, warn_of_options
from ._engine import StrPath
from ._games import RENDER_MODES, USUAL_OPPONENTS, Games, Info, Mask, Observation
from ._layout import Layout


class ManyGames(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """What the two vector environments share."""

    metadata = {  # noqa: RUF012 - as in the base
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": RENDER_MODES,
        "render_fps": 4,
    }
    layout: Layout

    def _open(
        self, games: Games, rewards: NDArray[Any], copy: bool, render_mode: str | None
    ) -> None:
        self._games, self._rewards, self._copy = games, rewards, copy
        self.layout, self.num_envs, self.render_mode = games.layout, games.count, render_mode
        self.single_observation_space = games.observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(self.layout.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._everywhere = np.ones(self.num_envs, np.bool_)

    def _shown(self) -> tuple[Observation, Info]:
        games, everywhere = self._games, self._everywhere
        return games.observations.copy() if self._copy else games.observations, {
            "action_mask": games.masks.copy() if self._copy else games.masks,
            "seat": games.seats.copy(),
            "illegal_action": games.illegal.copy(),
            "_action_mask": everywhere.copy(),
            "_seat": everywhere.copy(),
            "_illegal_action": everywhere.copy(),
        }

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Start every game, or those marked in `options["reset_mask"]`. Game i gets `seed + i`."""
        warn_of_options(options, "reset_mask")
        chosen = np.asarray((options or {}).get("reset_mask", self._everywhere))
        if chosen.dtype != np.bool_:
            raise TypeError(f"a reset_mask holds True or False for each game, not {chosen.dtype}")
        seeds: Sequence[int | None] = [None] * self.num_envs
        given: Any = seed
        if np.ndim(given) > 0:
            seeds = list(given)
        elif (first := checked_seed(given)) is not None:
            super().reset(seed=first)
            seeds = range(first, first + self.num_envs)
        if len(seeds) != self.num_envs or chosen.shape != (self.num_envs,):
            raise ValueError(f"a list of seeds, and a reset_mask, need {self.num_envs} entries")
        self._games.reset({int(i): seeds[i] for i in np.flatnonzero(chosen)}, self.np_random)
        return self._shown()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Take an action in each game. One that ended in the last step starts anew instead."""
        games, numbers = self._games, np.asarray(actions)
        if numbers.shape != games.actions.shape or numbers.dtype.kind not in "iu":
            raise ValueError(
                f"step takes {self.num_envs} whole numbers, one for each game,"
                f" not {numbers.dtype} of shape {numbers.shape}"
            )
        games.ready()
        games.actions[:] = numbers
        games.step()
        games.warn_of_illegal_action()
        shown, info = self._shown()
        return shown, self._rewards.copy(), games.terminated.copy(), games.truncated.copy(), info

    def action_masks(self) -> Mask:
        """Return for each game 1 for each action that its mover may take, and 0 for the others."""
        self._games.ready()
        return self._games.masks.copy()

    def random_actions(self) -> NDArray[np.int64]:
        """Return for each game one of its legal actions, each as likely as any other.

        They are drawn anew whenever the game changes, and follow from the seed of `reset`.
        """
        self._games.ready()
        return self._games.random.copy()

    def ask(self, strategy: str) -> NDArray[np.int64]:
        """Return for each game the legal action nearest to the move of a built-in strategy."""
        return np.array(self._games.ask(strategy), np.int64)

    def copy_state(self, game: int) -> bytes:
        """Return one whole game, with every secret and the dice to come, for `restore_state`."""
        return self._games.copy_state(game)

    def sample_state(self, game: int, seed: int | None = None) -> bytes:
        """Return a state that a game's mover cannot tell from it, with secrets and dice anew."""
        return self._games.sample_state(game, seed, self.np_random)

    def restore_state(
        self, state: bytes, games: Sequence[int] | None = None
    ) -> tuple[Observation, Info]:
        """Put a state into the games listed, or into all, and return what `reset` does."""
        self._games.restore_state(state, range(self.num_envs) if games is None else games)
        return self._shown()

    def save_record(self, game: int, path: StrPath) -> None:
        """Write a game's episode as a record. One that has ended is there until the next step."""
        self._games.save_record(game, path)

    def render(self) -> tuple[Any, ...]:
        """Return a picture of what the mover of each game sees."""
        return tuple(self._games.picture(game, self.render_mode) for game in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        self._games.engine.close()


class RiskVectorEnv(ManyGames):
    """`num_envs` games of `RiskEnv`.

    With `copy=False` the observations and masks are read-only, and the next step overwrites them.
    More `threads` pay where the opponents think for long.
    """

    def __init__(
        self,
        num_envs: int,
        opponents: Sequence[StrPath] = USUAL_OPPONENTS,
        *,
        map: StrPath = "classic",
        rules: Rules | None = None,
        seat: int | None = None,
        copy: bool = True,
        threads: int = 1,
        render_mode: str | None = None,
        binary: StrPath | None = None,
    ) -> None:
        games = Games(
            num_envs,
            opponents=listed(opponents),
            players=0,
            seat=seat,
            map=map,
            rules=rules,
            threads=threads,
            render_mode=render_mode,
            binary=binary,
        )
        self._open(games, games.rewards[:, 0], copy, render_mode)


class SelfPlayVectorEnv(ManyGames):
    """`num_envs` games in which every seat is played from Python.

    The observation, the mask and the action are those of the mover, `info["seat"]`. The rewards
    have the shape (num_envs, players), by seat, since one seat's move can settle another's result.
    """

    def __init__(
        self,
        num_envs: int,
        players: int = 4,
        *,
        map: StrPath = "classic",
        rules: Rules | None = None,
        copy: bool = True,
        threads: int = 1,
        render_mode: str | None = None,
        binary: StrPath | None = None,
    ) -> None:
        games = Games(
            num_envs,
            opponents=[],
            players=players,
            seat=None,
            map=map,
            rules=rules,
            threads=threads,
            render_mode=render_mode,
            binary=binary,
        )
        self._open(games, games.rewards, copy, render_mode)
