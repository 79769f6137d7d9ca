"""Measure steps a CPU-second, Python's and the engine's together, against the bot protocol's.

The learner picks any legal action, by random_actions() or in numpy, and the picking is counted too
unless the actions are replayed.
It needs Linux or macOS, and the sortie program on PATH.
"""

import argparse
import itertools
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

Games = sortie.RiskVectorEnv | sortie.SelfPlayVectorEnv
Chooser = Callable[[Any], Any]  # from masks to actions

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


def open_games(games: int = 64, **settings: Any) -> Games:
    kind = sortie.SelfPlayVectorEnv if "players" in settings else sortie.RiskVectorEnv
    return kind(games, **settings)


def at_random(env: Games) -> Chooser:
    return lambda _: env.random_actions()


def in_numpy(env: Games) -> Chooser:
    shape, starts = (env.num_envs, env.layout.action_count), 1009
    strip = np.random.default_rng(1).integers(1, 128, math.prod(shape) + starts, np.int8)
    luck = itertools.cycle([strip[i : i + math.prod(shape)].reshape(shape) for i in range(starts)])
    return lambda masks: (masks * next(luck)).argmax(axis=1)


def play(env: Games, choose: Chooser, steps: int) -> int:
    """Return how many actions were played: the step that starts a game anew plays none."""
    _, info = env.reset(seed=1)
    batches, ended = steps // env.num_envs, 0
    for _ in range(batches):
        _, _, terminated, truncated, info = env.step(choose(info["action_mask"]))
        ended += terminated.tobytes().count(1) + truncated.tobytes().count(1)
    return int(batches * env.num_envs - ended)


def recorded(strategy: str, steps: int, settings: dict[str, Any]) -> Chooser:
    """Play as a strategy, or "anyhow". A seed repeats exactly, so replaying costs no choosing."""
    env, actions = open_games(**settings), []
    anyhow = at_random(env)

    def advised(masks: Any) -> Any:
        actions.append(anyhow(masks) if strategy == "anyhow" else env.ask(strategy))
        return actions[-1]

    play(env, advised, steps)
    env.close()
    replay = iter(actions)
    return lambda _: next(replay)


def through_the_environment(
    steps: int, like: str = "", picker: Callable[[Games], Chooser] = at_random, **settings: Any
) -> float:
    choose = recorded(like, steps, settings) if like else None

    def run() -> int:
        env = open_games(**settings)
        played = play(env, choose or picker(env), steps)
        env.close()
        return played

    return rate(run)


def resident_megabytes(process: str) -> float:
    found = re.search(r"VmRSS:\s*(\d+)", Path("/proc", process, "status").read_text())
    return int(found[1]) / 1024 if found else 0


def show_memory() -> None:
    env = open_games()
    choose = at_random(env)
    for million in range(1, 11):
        play(env, choose, 1_000_000)
        python, engine = map(resident_megabytes, ("self", str(env._games.engine.process.pid)))
        print(f"{million:2} million steps: Python {python:.1f} MB, the engine {engine:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2_000_000)
    parser.add_argument("--memory", action="store_true", help="show the memory instead (Linux)")
    arguments = parser.parse_args()
    if arguments.memory:
        return show_memory()
    steps = arguments.steps
    cases: dict[str, dict[str, Any]] = {
        "64 games": {"steps": steps},
        "picking in numpy": {"steps": steps, "picker": in_numpy},
        "replayed": {"steps": steps, "like": "anyhow"},
        "replayed, copy=False": {"steps": steps, "like": "anyhow", "copy": False},
        "replaying medium": {"steps": steps // 4, "like": "medium"},
        "1 game": {"steps": steps // 50, "games": 1},
        "self-play": {"steps": steps // 2, "players": 4},
        "fog": {"steps": steps // 2, "rules": {"fog": True}},
        "simultaneous": {"steps": steps // 8, "rules": {"mode": "simultaneous"}},
        "against medium": {"steps": steps // 200, "opponents": ["medium"] * 3},
    }
    protocol = rate(through_the_protocol)
    print(f"{'the bot protocol':22}{protocol:10,.0f} steps a CPU-second")
    for name, settings in cases.items():
        speed = through_the_environment(**settings)
        print(f"{name:22}{speed:10,.0f} steps a CPU-second, {speed / protocol:.0f} times as many")


if __name__ == "__main__":
    main()
