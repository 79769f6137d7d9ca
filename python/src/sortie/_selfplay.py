"""One game with every seat played from Python, in PettingZoo's form."""

import contextlib
import importlib.util
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._arguments import Rules, checked_seed
from ._engine import StrPath
from ._env import OneGame
from ._games import RENDER_MODES, Games, Info

# PettingZoo is no dependency, but where it is installed its tools ask for its class.
if not TYPE_CHECKING and importlib.util.find_spec("pettingzoo"):
    from pettingzoo import AECEnv as Base
else:
    Base = object

Seen = dict[str, NDArray[Any]]


class SelfPlayEnv(OneGame, Base):
    """A game among `players` agents, "player_0" and so on, as a PettingZoo `AECEnv`.

    In a simultaneous round they draft one after another, unseen by their rivals. An agent whose
    result is settled is selected once more, and must then step with None.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012 - as in PettingZoo
        "name": "sortie_risk_v0",
        "is_parallelizable": False,
        "render_modes": RENDER_MODES,
        "render_fps": 4,
    }
    possible_agents: list[str]
    agents: list[str]
    agent_selection: str
    rewards: dict[str, float]
    terminations: dict[str, bool]
    truncations: dict[str, bool]
    infos: dict[str, Info]
    observation_spaces: dict[str, spaces.Dict]
    action_spaces: dict[str, spaces.Discrete[np.int64]]

    def __init__(
        self,
        players: int = 4,
        *,
        map: StrPath = "classic",
        rules: Rules | None = None,
        render_mode: str | None = None,
        binary: StrPath | None = None,
    ) -> None:
        self._games = Games(
            1,
            opponents=[],
            players=players,
            seat=None,
            map=map,
            rules=rules,
            threads=1,
            render_mode=render_mode,
            binary=binary,
        )
        self.layout, self.render_mode = self._games.layout, render_mode
        self._chance = np.random.default_rng()
        self._seats = {f"player_{seat}": seat for seat in range(players)}
        self.possible_agents, self.agents = list(self._seats), []
        actions = self.layout.action_count
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._games.observation_space(),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "SelfPlayEnv":
        return self

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the next game, or with a seed the first game of that seed."""
        if seed is not None:
            self._chance = np.random.default_rng(checked_seed(seed))
        self._change(lambda: self._games.reset({0: seed}, self._chance), self._begin)

    def sample_state(self, seed: int | None = None) -> bytes:
        """Return a state that the mover cannot tell from this one, with secrets and dice anew."""
        return self._games.sample_state(0, seed, self._chance)

    def restore_state(self, state: bytes) -> None:
        """Go on from a state, with the agents whose results it leaves open."""
        self._change(lambda: self._games.restore_state(state, [0]), self._begin)

    def _change(self, request: Callable[[], None], follow: Callable[[], None]) -> None:
        """Change the game, and have the agents follow it even if Ctrl-C comes in between.

        So `follow` must bear being run twice, or for a request that was never sent.
        """
        try:
            request()
            follow()
        except KeyboardInterrupt:
            with contextlib.suppress(gymnasium.error.ResetNeeded):
                self._games.ready()  # brief, since there are no opponents to wait for
                follow()
            raise

    def _begin(self) -> None:
        self.agents = [a for a, seat in self._seats.items() if not self._games.settled[0, seat]]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"illegal_action": False} for agent in self.agents}
        self._select()

    def _is_done(self, agent: str) -> bool:
        return self.terminations[agent] or self.truncations[agent]

    def _select(self) -> None:
        mover = self.possible_agents[self._games.seats[0]]
        self.agent_selection = next(filter(self._is_done, self.agents), mover)
        for agent, info in self.infos.items():
            self.infos[agent] = {**info, "action_mask": self._mask(agent)}

    def _mask(self, agent: str) -> NDArray[np.int8]:
        games, seat = self._games, self._seats[agent]
        if seat == games.seats[0] and not games.settled[0, seat]:
            return self.action_masks()
        return np.zeros(self.layout.action_count, np.int8)

    def observe(self, agent: str) -> Seen:
        """Return an agent's "observation" and "action_mask", which is all 0 unless it moves."""
        games, seat = self._games, self._seats[agent]
        games.ready()
        seen = games.observations[0].copy() if seat == games.seats[0] else games.observe(0, seat)
        return {"observation": seen, "action_mask": self._mask(agent)}

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        """Yield the agent who must step, until none is left."""
        self._games.ready()
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def _selected(self) -> str:
        if not self.agents:
            raise gymnasium.error.ResetNeeded("no game is under way: call reset()")
        return self.agent_selection

    def last(self, observe: bool = True) -> tuple[Seen | None, float, bool, bool, Info]:
        """Return the selected agent's observation, reward, termination, truncation and info."""
        agent = self._selected()
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def step(self, action: SupportsIndex | None) -> None:
        """Take the selected agent's action. One that the mask forbids resigns its seat."""
        agent = self._selected()
        if self._is_done(agent) != (action is None):
            needed = "None, since it is done" if self._is_done(agent) else "an action, not None"
            raise ValueError(f"{agent} must step with {needed}")
        if action is None:
            self._change(self._games.ready, lambda: self._dismiss(agent))
        else:
            self._change(lambda: self._games.step_one(action), lambda: self._score(agent))
            self._games.warn_of_illegal_action()

    def _dismiss(self, agent: str) -> None:
        self.agents = [other for other in self.agents if other != agent]
        for table in self.terminations, self.truncations, self.infos, self._cumulative_rewards:
            table.pop(agent, None)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._select()

    def _score(self, mover: str) -> None:
        games = self._games
        resigned = games.illegal[0] and games.settled[0, self._seats[mover]]
        self.infos[mover] = {"illegal_action": bool(resigned)}
        for agent in self.agents:
            seat = self._seats[agent]
            reward = self.rewards[agent] = float(games.rewards[0, seat])
            self._cumulative_rewards[agent] = reward  # an agent is rewarded only once
            self.truncations[agent] = bool(games.truncated[0]) and reward == 0
            self.terminations[agent] = bool(games.settled[0, seat]) and not self.truncations[agent]
        self._select()
