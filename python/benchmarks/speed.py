"""Measure steps a CPU-second, Python's and the engine's together, against the bot protocol's.

The learner picks any legal action, as an untrained policy does, and the picking is counted too.
It needs Linux or macOS, and the sortie program on PATH.
"""

import argparse
import functools
import math
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import sortie

# Picks any legal action, with the map sent once a game, and counts its decisions.
PROTOCOL_BOT = """
import json, random, sys
decisions = 0
for line in sys.stdin:
    request = json.loads(line)
    reply = {"id": request["id"], "map_once": True}
    if request["type"] == "decide":
        decisions += 1
        action = reply["action"] = random.choice(request["legal"])
        if "to" in action:
            action["to"] = random.choice(action["to"])
        for amount in {"armies", "dice", "stop_at"} & action.keys():
            action[amount] = action[amount]["max"]
    print(json.dumps(reply), flush=True)
open(sys.argv[1], "w").write(str(decisions))
"""


def cpu_seconds() -> float:
    """Count this process, and its children once they have ended."""
    both = resource.getrusage(resource.RUSAGE_SELF), resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(usage.ru_utime + usage.ru_stime for usage in both)


def rate(run: Callable[[], int]) -> float:
    start = cpu_seconds()
    return run() / (cpu_seconds() - start)


def through_the_protocol() -> int:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bot.py").write_text(PROTOCOL_BOT)
        players = [f'exec:"{sys.executable}" bot.py count', *["aggressive"] * 3]
        command = ["sortie", "sim", *players, "--games", "300", "--workers", "1", "--seed", "1"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return int(Path(folder, "count").read_text())


def play(env: sortie.RiskVectorEnv | sortie.SelfPlayVectorEnv, steps: int) -> int:
    """Return how many actions were played: the step that starts a game anew plays none."""
    shape, starts = (env.num_envs, env.layout.action_count), 1009
    strip = np.random.default_rng(1).integers(1, 128, math.prod(shape) + starts, np.int8)
    luck = [strip[i : i + math.prod(shape)].reshape(shape) for i in range(starts)]
    _, info = env.reset(seed=1)
    batches, ended = steps // env.num_envs, 0
    for i in range(batches):
        actions = (info["action_mask"] * luck[i % starts]).argmax(axis=1)
        _, _, terminated, truncated, info = env.step(actions)
        ended += np.count_nonzero(terminated) + np.count_nonzero(truncated)
    return int(batches * env.num_envs - ended)


def through_the_environment(steps: int, games: int = 64, **settings: Any) -> int:
    kind = sortie.SelfPlayVectorEnv if "players" in settings else sortie.RiskVectorEnv
    env = kind(games, **settings)
    played = play(env, steps)
    env.close()
    return played


def resident_megabytes(process: str) -> float:
    found = re.search(r"VmRSS:\s*(\d+)", Path("/proc", process, "status").read_text())
    return int(found[1]) / 1024 if found else 0


def show_memory() -> None:
    env = sortie.RiskVectorEnv(64)
    for million in range(1, 11):
        play(env, 1_000_000)
        python, engine = map(resident_megabytes, ("self", str(env._games.engine.process.pid)))
        print(f"{million:2} million steps: Python {python:.1f} MB, the engine {engine:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=4_000_000)
    parser.add_argument("--memory", action="store_true", help="show the memory instead (Linux)")
    arguments = parser.parse_args()
    if arguments.memory:
        return show_memory()
    cases: dict[str, tuple[int, dict[str, Any]]] = {
        "64 games": (1, {}),
        "64 games, copy=False": (1, {"copy": False}),
        "256 games": (1, {"games": 256}),
        "1 game": (50, {"games": 1}),
        "64 games of self-play": (2, {"players": 4}),
        "64 games under fog": (2, {"rules": {"fog": True}}),
        "64 simultaneous games": (8, {"rules": {"mode": "simultaneous"}}),
        "64 games against medium": (40, {"opponents": ["medium"] * 3}),
    }
    protocol = rate(through_the_protocol)
    print(f"{'the bot protocol':26}{protocol:10,.0f} steps a CPU-second")
    for name, (slowness, settings) in cases.items():
        steps = arguments.steps // slowness
        speed = rate(functools.partial(through_the_environment, steps, **settings))
        print(f"{name:26}{speed:10,.0f} steps a CPU-second, {speed / protocol:.0f} times as many")


if __name__ == "__main__":
    main()
