"""Checks of what callers pass. Bots use them too, so they do without Gymnasium."""

import operator
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsIndex

import numpy as np

from ._engine import StrPath

Rules = Mapping[str, str | int | bool]


def whole(name: str, value: SupportsIndex) -> int:
    if not isinstance(value, bool | np.bool_):
        try:
            return operator.index(value)
        except TypeError:
            pass
    raise TypeError(f"{name} must be a whole number, not {value!r}")


def checked_seed(seed: SupportsIndex | None) -> int | None:
    number = None if seed is None else whole("seed", seed)
    if number is not None and number < 0:
        raise ValueError(f"seed must be 0 or more, not {number}")
    return number


def map_name(map: StrPath) -> str:
    if not isinstance(map, str | os.PathLike):
        raise TypeError(f'map must be a file or a name, such as "random:30", not {map!r}')
    return os.path.expanduser(map)


def listed(opponents: Sequence[StrPath]) -> list[str]:
    is_list = isinstance(opponents, Iterable) and not isinstance(opponents, str)
    names = list(opponents) if is_list else []
    if not names or not all(isinstance(name, str | os.PathLike) for name in names):
        raise ValueError(
            f'opponents must be a list of 1 to 7 names, such as ["aggressive"] * 3,'
            f" not {opponents!r}; sortie.SelfPlayEnv needs none"
        )
    # Path("easy") is a folder, though "easy" is a strategy.
    return [name if isinstance(name, str) else os.path.abspath(name) for name in names]


def spelled(rules: Rules | None) -> dict[str, str]:
    if not isinstance(rules, Mapping | None):
        raise TypeError(f'rules must be a dict, such as {{"fog": True}}, not {rules!r}')
    switches = {"True": "on", "False": "off"}
    options: dict[str, str] = {}
    for name, value in (rules or {}).items():
        option = str(name).replace("_", "-")
        if option in options:
            raise ValueError(f"rules has {option} twice, with a hyphen and with an underscore")
        options[option] = switches.get(str(value), str(value))
    return options


def warn_of_options(options: Mapping[str, object] | None, *known: str) -> None:
    """Warn of what `reset` ignores. It is no error, since a wrapper may pass its own along."""
    if ignored := [name for name in options or () if name not in known]:
        warnings.warn(
            f"reset ignores the options {ignored}: the map, rules, opponents and seat are"
            " arguments of the environment",
            RuntimeWarning,
            stacklevel=3,
        )
