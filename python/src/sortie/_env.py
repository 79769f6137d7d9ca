"""One game against the engine's opponents."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium

from ._arguments import Rules, checked_seed, listed, warn_of_options
from ._engine import StrPath
from ._games import RENDER_MODES, USUAL_OPPONENTS, Games, Info, Mask, Observation
from ._layout import Layout


class OneGame:
    """What an environment of one game offers beside resetting and stepping."""

    layout: Layout
    render_mode: str | None
    _games: Games

    def action_masks(self) -> Mask:
        """Return 1 for each action that the mover may take, and 0 for the others."""
        self._games.ready()
        mask: Mask = self._games.masks[0].copy()
        return mask

    def ask(self, strategy: str) -> int:
        """Return the legal action nearest to the move of a built-in strategy, such as "hard"."""
        return self._games.ask(strategy)[0]

    def copy_state(self) -> bytes:
        """Return the whole game, with every secret and the dice to come, for `restore_state`."""
        return self._games.copy_state(0)

    def save_record(self, path: StrPath) -> None:
        """Write the episode as a record, which `sortie replay` opens."""
        self._games.save_record(0, path)

    def render(self) -> Any:
        """Return a picture of what the mover sees, in the form that `render_mode` names."""
        return self._games.picture(0, self.render_mode)

    def close(self) -> None:
        """End the engine."""
        self._games.engine.close()


class RiskEnv(OneGame, gymnasium.Env[Observation, SupportsIndex]):
    """A game of Risk against `opponents`, who follow the learner in the order of play.

    The reward is 1 for a win and -1 for a loss. A game that reaches its round cap is truncated.
    An action that the mask forbids resigns the game, and sets `info["illegal_action"]`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012 - as in the base

    def __init__(
        self,
        opponents: Sequence[StrPath] = USUAL_OPPONENTS,
        *,
        map: StrPath = "classic",
        rules: Rules | None = None,
        seat: int | None = None,
        render_mode: str | None = None,
        binary: StrPath | None = None,
    ) -> None:
        self._games = Games(
            1,
            opponents=listed(opponents),
            players=0,
            seat=seat,
            map=map,
            rules=rules,
            threads=1,
            render_mode=render_mode,
            binary=binary,
        )
        self.layout, self.render_mode = self._games.layout, render_mode
        self.observation_space = self._games.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self.layout.action_count)

    def _shown(self) -> tuple[Observation, Info]:
        games = self._games
        return games.observations[0].copy(), {
            "action_mask": games.masks[0].copy(),
            "seat": int(games.seats[0]),
            "illegal_action": bool(games.illegal[0]),
        }

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start the next game, or with a seed the first game of that seed."""
        warn_of_options(options)
        super().reset(seed=checked_seed(seed))
        self._games.reset({0: seed}, self.np_random)
        return self._shown()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Take an action, and let the opponents move until the learner must again."""
        games = self._games
        games.step_one(action)
        games.warn_of_illegal_action()
        observation, info = self._shown()
        reward = float(games.rewards[0, 0])
        return observation, reward, bool(games.terminated[0]), bool(games.truncated[0]), info

    def sample_state(self, seed: int | None = None) -> bytes:
        """Return a state that the mover cannot tell from this one, with secrets and dice anew."""
        return self._games.sample_state(0, seed, self.np_random)

    def restore_state(self, state: bytes) -> tuple[Observation, Info]:
        """Go on from a state of the same map, rules and players, and return what `reset` does."""
        self._games.restore_state(state, [0])
        return self._shown()
