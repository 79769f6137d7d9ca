"""What the numbers of an observation and of an action mean."""

import json
from pathlib import Path
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._arguments import whole
from ._engine import StrPath

Array = TypeVar("Array")


def _constant(values: object, dtype: type = np.int64) -> NDArray[Any]:
    array: NDArray[Any] = np.array(values, dtype=dtype)
    array.flags.writeable = False
    return array


class Layout:
    """The meaning of an environment's arrays, and its map. Get one as `env.layout`."""

    version: int
    players: int
    rules: dict[str, str]
    observation_size: int
    action_count: int
    columns: dict[str, tuple[str, ...]]
    """The names of the columns of the tables "territories", "continents", "seats" and "game"."""

    territories: tuple[str, ...]
    continents: tuple[str, ...]
    continent_of: NDArray[np.int64]
    bonuses: NDArray[np.int64]
    edges: NDArray[np.int64]
    """The directed borders, as a row of sources above a row of targets."""

    action_kinds: NDArray[np.str_]
    action_sources: NDArray[np.int64]
    """The territory that each action moves from, or -1."""
    action_targets: NDArray[np.int64]
    action_allies: NDArray[np.int64]
    """How many seats after the mover the supported player sits, or 0."""

    def __init__(self, _description: dict[str, Any]) -> None:
        self._description = _description
        source = self._source = _description["source"]
        self.version, self.players = source["version"], source["players"]
        self.rules = dict(source["rules"])

        self._tables: dict[str, tuple[slice, int]] = {}
        self.columns, self.observation_size = {}, 0
        for table in _description["tables"]:
            start = self.observation_size
            self.observation_size += table["rows"] * len(table["columns"])
            self._tables[table["name"]] = slice(start, self.observation_size), table["rows"]
            self.columns[table["name"]] = tuple(table["columns"])

        lands, continents = source["map"]["territories"], source["map"]["continents"]
        self.territories = tuple(land["name"] for land in lands)
        self.continents = tuple(continent["name"] for continent in continents)
        self.continent_of = _constant([land["continent"] for land in lands])
        self.bonuses = _constant([continent["bonus"] for continent in continents])
        borders = [(t, to) for t, land in enumerate(lands) for to in land["neighbours"]]
        self.edges = _constant(list(zip(*borders, strict=True)))

        families = _description["actions"]
        self.action_kinds = _constant([f["kind"] for f in families for _ in f["to"]], str)
        self.action_allies = _constant([f["ally"] for f in families for _ in f["to"]])
        self.action_sources = _constant([t for f in families for t in f["from"]])
        self.action_targets = _constant([t for f in families for t in f["to"]])
        self.action_count = len(self.action_kinds)

    def __repr__(self) -> str:
        return (
            f"<sortie.Layout {self.version} of {self._source['map']['name']}, {self.players}"
            f" players: {self.observation_size} numbers, {self.action_count} actions>"
        )

    def table(self, observations: Array, name: str) -> Array:
        """Return a table of one or many observations, arrays or tensors, as (..., rows, columns)."""
        if name not in self._tables:
            raise ValueError(f"there is no table {name!r}, only {', '.join(self._tables)}")
        flat: Any = observations
        if tuple(flat.shape[-1:]) != (self.observation_size,):
            raise ValueError(
                f"an observation has {self.observation_size} numbers,"
                f" and this has the shape {tuple(flat.shape)}"
            )
        span, rows = self._tables[name]
        table: Array = flat[..., span].reshape(*flat.shape[:-1], rows, len(self.columns[name]))
        return table

    def column(self, observations: Array, table: str, name: str) -> Array:
        """Return one column of a table, as (..., rows)."""
        rows: Any = self.table(observations, table)
        if name not in self.columns[table]:
            names = ", ".join(self.columns[table])
            raise ValueError(f"in this game {table!r} has no column {name!r}, only {names}")
        column: Array = rows[..., self.columns[table].index(name)]
        return column

    def describe(self, action: SupportsIndex) -> str:
        """Return an action in words, such as "attack_all from Alaska to Kamchatka"."""
        i = whole("an action", action)
        if not 0 <= i < self.action_count:
            raise ValueError(f"the actions are 0 to {self.action_count - 1}, not {i}")
        words, source, target = self.action_kinds[i], self.action_sources[i], self.action_targets[i]
        if source >= 0:
            words += f" from {self.territories[source]} to {self.territories[target]}"
        elif target >= 0:
            words += f" on {self.territories[target]}"
        if self.action_allies[i]:
            words += f" for seat +{self.action_allies[i]}"
        return str(words)

    def save(self, path: StrPath) -> None:
        """Write the layout, with its whole map, as JSON."""
        Path(path).write_text(json.dumps(self._description) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: StrPath) -> "Layout":
        """Read what `save` wrote."""
        try:
            return cls(json.loads(Path(path).read_bytes()))
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{path} is no saved layout, or is damaged: {error}") from error


def check_layout(layout: object) -> None:
    if not isinstance(layout, Layout):
        raise TypeError(
            f"layout must be env.layout or sortie.Layout.load(path), not a {type(layout).__name__}"
        )
