import json
import subprocess
import sys
from pathlib import Path

import numpy as np

import sortie

ROOT = Path(__file__).parents[2]

VARIANTS = [
    {},
    {"fog": True, "teams": 2, "goal": "capitals", "setup": "claim"},
    {"goal": "missions", "fortify": "unlimited", "advance": "trench"},
    {"combat": "rognlie", "cards": "none"},
    {"mode": "simultaneous", "teams": 2, "fog": True},
]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def player(script):
    return f'exec:"{sys.executable}" "{script}"'


def sim(*arguments):
    limits = "--move-limit", "1m", "--start-limit", "1m"
    return json.loads(run("sortie", "sim", *arguments, *limits, "--workers", "1", "--json"))


def any_legal(masks, rng):
    return (masks * rng.integers(1, 100, masks.shape)).argmax(axis=-1)


def play_out(env, info, choose):
    """Return every step of the rest of an episode."""
    steps = []
    while not (steps and (steps[-1][2] or steps[-1][3])):
        steps.append(env.step(choose(info["action_mask"])))
        info = steps[-1][4]
    return steps


def at_random(seed):
    rng = np.random.default_rng(seed)
    return lambda mask: any_legal(mask, rng)


def any_network(layout):
    rng = np.random.default_rng(0)
    sizes = (8, layout.observation_size), (layout.action_count, 8)
    return sortie.Network((rng.normal(size=size), rng.normal(size=size[0])) for size in sizes)
