"""A batch of games in an engine, and the arrays that are shared with it."""

import base64
import contextlib
import mmap
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._arguments import Rules, checked_seed, map_name, spelled, whole
from ._engine import LAYOUT, Engine, StrPath
from ._layout import Layout

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]
Info = dict[str, Any]
Picture = NDArray[np.uint8] | str

USUAL_OPPONENTS = ("aggressive",) * 3
RENDER_MODES = ["rgb_array", "svg"]


class Games:
    """The arrays show the games as the last request left them, and the next overwrites them."""

    def __init__(
        self,
        count: int,
        *,
        opponents: list[str],
        players: int,
        seat: int | None,
        map: StrPath,
        rules: Rules | None,
        threads: int,
        render_mode: str | None,
        binary: StrPath | None,
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode must be one of {RENDER_MODES}, not {render_mode!r}")
        self.count = whole("num_envs", count)
        setting = {
            "layout": LAYOUT,
            "count": self.count,
            "opponents": opponents,
            "players": whole("players", players),
            "seat": None if seat is None else whole("seat", seat),
            "map": map_name(map),
            "rules": spelled(rules),
            "threads": whole("threads", threads),
        }
        self.engine = Engine(binary)
        try:
            opened = self.engine.request("open", **setting)
            arrays = _map_arrays(opened["file"], opened["arrays"])
        except BaseException:
            self.engine.close()
            raise
        self.layout = Layout(opened["layout"])
        self.actions: NDArray[np.int64] = arrays["actions"]
        self.observations: Observation = arrays["observations"]
        self.masks: Mask = arrays["masks"]
        self.rewards: NDArray[np.float64] = arrays["rewards"]
        self.settled: NDArray[np.bool_] = arrays["settled"]
        self.seats: NDArray[np.int64] = arrays["seats"]
        self.terminated: NDArray[np.bool_] = arrays["terminated"]
        self.truncated: NDArray[np.bool_] = arrays["truncated"]
        self.illegal: NDArray[np.bool_] = arrays["illegal"]
        self.random: NDArray[np.int64] = arrays["random"]
        self._unstarted = set(range(self.count))
        self._has_warned = False

    def observation_space(self) -> gymnasium.spaces.Box:
        return gymnasium.spaces.Box(0, 1, (self.layout.observation_size,), np.float32)

    def ready(self) -> None:
        """Make sure that there are games, and that the engine is not writing the arrays."""
        self.engine.settle()
        if self._unstarted:
            raise gymnasium.error.ResetNeeded("there is no game yet: call reset() first")

    def reset(self, seeds: Mapping[int, int | None], chance: np.random.Generator) -> None:
        """Start the games named. One that has never had a seed draws it by chance."""
        texts = []
        for game, seed in seeds.items():
            if seed is None and game in self._unstarted:
                seed = int(chance.integers(2**63))
            texts.append("" if seed is None else str(checked_seed(seed)))
        if seeds:
            self.engine.request("reset", games=list(seeds), seeds=texts)
        self._unstarted -= seeds.keys()

    def step(self) -> None:
        self.engine.send(b"\n")

    def step_one(self, action: SupportsIndex) -> None:
        """Step a batch of one game, which does not start anew by itself."""
        self.ready()
        if self.terminated[0] or self.truncated[0]:
            raise gymnasium.error.ResetNeeded("the episode is over: call reset()")
        number = whole("an action", action)
        self.actions[0] = number if 0 <= number < self.layout.action_count else -1
        self.step()

    def warn_of_illegal_action(self) -> None:
        """Warn the first time, or a learner that ignores the mask would just lose every game."""
        if self._has_warned or 1 not in self.illegal.tobytes():
            return
        self._has_warned = True
        game = int(self.illegal.argmax())
        action, count = int(self.actions[game]), self.layout.action_count
        words = f"an action outside 0 to {count - 1}"
        if 0 <= action < count:
            words = f"action {action} ({self.layout.describe(action)})"
        place = f" in game {game}" if self.count > 1 else ""
        warnings.warn(
            f"the mask forbids {words}{place}, so the player has resigned: choose among the 1s of"
            ' info["action_mask"]. From now on only info["illegal_action"] will tell',
            RuntimeWarning,
            stacklevel=3,
        )

    def _data(self, do: str, game: int, **fields: object) -> bytes:
        self.ready()
        reply = self.engine.request(do, games=[whole("the game", game)], **fields)
        return base64.b64decode(reply["data"])

    def copy_state(self, game: int) -> bytes:
        return self._data("state", game)

    def sample_state(self, game: int, seed: int | None, chance: np.random.Generator) -> bytes:
        seed = int(chance.integers(2**63)) if seed is None else whole("seed", seed)
        return self._data("sample", game, seeds=[f"sample {seed}"])

    def restore_state(self, state: bytes, games: Sequence[int]) -> None:
        if not isinstance(state, bytes):
            raise TypeError(f"a state is the bytes from copy_state(), not {type(state).__name__}")
        if not isinstance(games, Iterable):
            raise TypeError(f"games must be a list of numbers, such as [0], not {games!r}")
        numbers = [whole("each of the games", game) for game in games]
        if numbers:
            self.engine.request("restore", games=numbers, state=base64.b64encode(state).decode())
        self._unstarted -= set(numbers)

    def ask(self, strategy: str) -> list[int]:
        if not isinstance(strategy, str):
            raise TypeError(f'ask takes the name of a strategy, such as "hard", not {strategy!r}')
        self.ready()
        actions: list[int] = self.engine.request("advise", games=[0], strategy=strategy)["actions"]
        return actions

    def observe(self, game: int, seat: int) -> Observation:
        return np.frombuffer(self._data("observe", game, seat=seat), np.float32).copy()

    def save_record(self, game: int, path: StrPath) -> None:
        Path(path).write_bytes(self._data("record", game))

    def picture(self, game: int, render_mode: str | None) -> Picture:
        if render_mode is None:
            raise ValueError(f"make the environment with a render_mode, one of {RENDER_MODES}")
        self.ready()
        reply = self.engine.request("picture", games=[game], format=render_mode)
        data = base64.b64decode(reply["data"])
        if render_mode == "svg":
            return data.decode()
        return np.frombuffer(data, np.uint8).reshape(reply["shape"]).copy()


def _map_arrays(path: str, arrays: list[dict[str, Any]]) -> dict[str, NDArray[Any]]:
    try:
        with open(path, "r+b") as file:
            memory = mmap.mmap(file.fileno(), 0)
    finally:
        with contextlib.suppress(OSError):  # Windows refuses, and there the engine does it later
            os.unlink(path)
    mapped: dict[str, NDArray[Any]] = {}
    for array in arrays:
        name = array["name"]
        mapped[name] = np.ndarray(array["shape"], array["type"], memory, array["offset"])
        mapped[name].flags.writeable = name == "actions"
    return mapped
