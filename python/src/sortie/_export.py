"""A trained network as a bot's folder."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._bot import Decision
from ._engine import BUNDLED, StrPath, find_binary
from ._layout import Layout, check_layout

FORMAT = 1

ACTIVATIONS: dict[str, Callable[[NDArray[Any]], NDArray[Any]]] = {
    "relu": lambda x: np.maximum(x, 0),
    "tanh": np.tanh,
}

BOT_FILES = "bot.py", "bot.js", "bot.go", "run"

BOT = '''\
"""A bot for Sortie, written by sortie.export_bot."""

import os
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")  # one decision is too small to share out

import sortie

here = Path(__file__).parent
sortie.run_bot(sortie.Network.load(here / "network.npz"), sortie.Layout.load(here / "layout.json"))
'''


def _floats(values: Any) -> NDArray[np.float32]:
    if hasattr(values, "detach"):  # PyTorch's parameters do not turn into arrays as they are
        values = values.detach().cpu().float()
    return np.asarray(values).astype(np.float32)


def _layer(i: int, pair: tuple[ArrayLike, ArrayLike]) -> tuple[NDArray[Any], NDArray[Any]]:
    try:
        weight, bias = pair
    except (TypeError, ValueError):
        raise TypeError(
            f"layer {i} must be a pair of a weight and a bias, not a {type(pair).__name__}"
        ) from None
    return _floats(weight), _floats(bias)


class Network:
    """A policy of dense layers in numpy, which takes the legal action with the highest output.

    Each layer is a weight of shape (outputs, inputs), as in PyTorch, and a bias. The activation,
    "relu" or "tanh", follows every layer but the last.
    """

    def __init__(
        self, layers: Iterable[tuple[ArrayLike, ArrayLike]], activation: str = "relu"
    ) -> None:
        if activation not in ACTIVATIONS:
            raise ValueError(f"activation must be one of {list(ACTIVATIONS)}, not {activation!r}")
        self._activation = activation
        self._layers = [_layer(i, pair) for i, pair in enumerate(layers)]
        if not self._layers:
            raise ValueError("a network needs at least one layer")
        for i, (weight, bias) in enumerate(self._layers):
            fits = weight.ndim == 2 and bias.shape == weight.shape[:1]
            if not fits or (i > 0 and weight.shape[1] != len(self._layers[i - 1][1])):
                raise ValueError(
                    f"layer {i} has a weight of shape {weight.shape} and a bias of {bias.shape};"
                    " they must be (outputs, inputs) and (outputs,), and fit the layer before"
                )
            if not (np.isfinite(weight).all() and np.isfinite(bias).all()):
                raise ValueError(f"layer {i} holds NaN or infinity: the training has diverged")

    def __call__(self, decision: Decision) -> int:
        x = decision.observation
        for weight, bias in self._layers[:-1]:
            x = ACTIVATIONS[self._activation](weight @ x + bias)
        weight, bias = self._layers[-1]
        legal = np.flatnonzero(decision.action_mask)
        return int(legal[np.argmax(weight[legal] @ x + bias[legal])])

    def _save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"format": FORMAT, "activation": self._activation}
        for i, (weight, bias) in enumerate(self._layers):
            arrays[f"weight_{i}"], arrays[f"bias_{i}"] = weight, bias
        np.savez(path, **arrays)

    @classmethod
    def load(cls, path: StrPath) -> "Network":
        """Read the network.npz of an exported bot."""
        try:
            with open(path, "rb") as file, np.load(file) as saved:
                if saved["format"] <= FORMAT:
                    count = sum(name.startswith("weight_") for name in saved)
                    layers = [(saved[f"weight_{i}"], saved[f"bias_{i}"]) for i in range(count)]
                    return cls(layers, str(saved["activation"]))
        except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
            raise ValueError(f"{path} is no saved network, or is damaged: {error}") from error
        raise ValueError(f"{path} is from a later release: upgrade the sortie package")


def export_bot(
    folder: StrPath,
    network: Network,
    layout: Layout,
    *,
    standalone: bool = False,
    binary: StrPath | None = None,
) -> None:
    """Write a bot that plays by the name of its folder, or as `exec:python3 FOLDER/bot.py`.

    It needs numpy, this package and the `sortie` program. A `standalone` one has its own copies
    of the last two. An earlier export in the folder is replaced, but no other bot.
    """
    if not isinstance(network, Network):
        raise TypeError(
            f"export_bot takes a sortie.Network, not a {type(network).__name__}; any other policy"
            " needs a bot.py of your own that calls sortie.run_bot"
        )
    check_layout(layout)
    shape = network._layers[0][0].shape[1], len(network._layers[-1][1])
    if shape != (layout.observation_size, layout.action_count):
        raise ValueError(
            f"the network has {shape[0]} inputs and {shape[1]} outputs, and the layout needs"
            f" {layout.observation_size} and {layout.action_count}"
        )
    folder = Path(folder)
    script, package = folder / "bot.py", folder / "sortie"
    if not (script.exists() and b"written by sortie.export_bot" in script.read_bytes()):
        for other in (folder / name for name in BOT_FILES):
            if other.is_file():
                raise FileExistsError(f"{other} is another bot: export into a folder of its own")
    if package.resolve() != BUNDLED.parent.resolve():
        _replace_copies(package, find_binary(binary) if standalone else None)
    folder.mkdir(parents=True, exist_ok=True)
    network._save(folder / "network.npz")
    layout.save(folder / "layout.json")
    script.write_text(BOT, encoding="utf-8")


def _replace_copies(package: Path, program: str | None) -> None:
    """Give a bot new copies of this package and the program, or without a program none."""
    is_copy = all((package / name).is_file() for name in (BUNDLED.name, "_export.py"))
    if program and package.exists() and not is_copy:
        raise FileExistsError(f"{package} is in the way: export into a folder of its own")
    if not (program or is_copy):
        return
    package.parent.mkdir(parents=True, exist_ok=True)
    # By renaming, since a program that is running cannot be written to.
    with tempfile.TemporaryDirectory(dir=package.parent) as scratch:
        new = Path(scratch, "new")
        if program:
            shutil.copytree(BUNDLED.parent, new, ignore=shutil.ignore_patterns("__pycache__"))
            shutil.copy(program, new / BUNDLED.name)
        if is_copy:
            package.rename(Path(scratch, "old"))
        if program:
            new.rename(package)
