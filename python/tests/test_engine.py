import copy
import gc
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from helpers import run

import sortie
from sortie import _engine


def process_of(env):
    return env._games.engine.process


def impostor(script):
    path = Path("impostor").resolve()
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def test_a_missing_binary_is_named(monkeypatch):
    with pytest.raises(sortie.EngineError, match="the binary is '/no/such'"):
        sortie.RiskEnv(binary="/no/such")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(sortie.EngineError, match="not on PATH"):
        sortie.RiskEnv()
    monkeypatch.setenv("SORTIE_BINARY", ".")
    with pytest.raises(sortie.EngineError, match="SORTIE_BINARY is '.'"):
        sortie.RiskEnv()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo 'sortie: unknown command \"env\"' >&2; exit 2", "too old"),
        ("echo broken >&2; exit 3", "exit status 3: broken"),
        ("echo hello", "is not Sortie: it said b'hello"),
        ('echo \'{"protocols": [2], "layouts": [1]}\'', "from the same release"),
        ('echo \'{"protocols": [1], "layouts": [2]}\'', "from the same release"),
    ],
)
def test_a_mismatched_binary_is_named(script, message):
    with pytest.raises(sortie.EngineError, match=message):
        sortie.RiskEnv(binary=impostor(script))


def test_a_silent_binary_is_given_up(monkeypatch):
    monkeypatch.setattr(_engine, "START_SECONDS", 0.05)
    with pytest.raises(sortie.EngineError, match="silent"):
        sortie.RiskEnv(binary=impostor("exec sleep 1000"))


def test_an_engine_that_dies_is_an_error_from_then_on():
    env = sortie.RiskVectorEnv(2)
    env.reset(seed=1)
    process_of(env).kill()
    for call in lambda: env.step([0, 0]), env.reset, lambda: env.ask("easy"):
        with pytest.raises(sortie.EngineError, match="killed by signal 9"):
            call()
    env.close()


def test_closing_or_dropping_ends_the_engine_and_leaves_no_file(monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    closed, dropped = sortie.RiskEnv(), sortie.RiskEnv()
    assert not list(tmp_path.iterdir())
    processes = process_of(closed), process_of(dropped)
    closed.close()
    del dropped
    gc.collect()
    assert [process.returncode for process in processes] == [0, 0]
    with pytest.raises(sortie.EngineError, match="closed"):
        closed.reset()


def test_a_closed_environment_shows_nothing_of_its_last_games():
    many, one, table = sortie.RiskVectorEnv(2), sortie.RiskEnv(), sortie.SelfPlayEnv()
    for env in many, one, table:
        env.reset(seed=1)
        env.close()
    for call in many.random_actions, many.action_masks, one.action_masks, table.last:
        with pytest.raises(sortie.EngineError, match="closed"):
            call()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("busy", [False, True])
def test_killing_python_ends_the_engine_and_its_opponents(busy):
    script = f"""
import sortie
env = sortie.RiskVectorEnv(8, ["exec:sortie bot run random", "expert:effort=1000000"], map="random:200", seat=2)
engine = env._games.engine
if {busy}:
    engine._input.write(b'{{"do":"reset","games":{[*range(8)] * 1000}}}\\n')
    engine._input.flush()
print(engine.process.pid, flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as python:
        engine = int(python.stdout.readline())
        tasks = Path(f"/proc/{engine}/task").iterdir()
        opponents = [int(pid) for task in tasks for pid in (task / "children").read_text().split()]
        python.kill()
    assert len(opponents) == 8
    deadline = time.monotonic() + 60
    while left := list(filter(is_running, [engine, *opponents])):
        if time.monotonic() > deadline:
            os.kill(engine, signal.SIGTERM)
            pytest.fail(f"still running: {left}")
        time.sleep(0.01)


def test_an_interrupted_step_leaves_the_environment_usable(monkeypatch):
    with sortie.RiskEnv() as env, sortie.RiskEnv() as twin:
        env.reset(seed=1)
        twin.reset(seed=1)
        action, engine = twin.ask("easy"), env._games.engine

        class Interrupted:
            def readline(self):
                raise KeyboardInterrupt

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(engine, "_output", Interrupted())
            env.step(action)
        twin.step(action)
        action = twin.ask("easy")
        assert np.array_equal(env.step(action)[0], twin.step(action)[0])
        assert env.copy_state() == twin.copy_state()


def test_a_forked_copy_can_neither_use_nor_end_its_parents_engine():
    script = """
import os, sortie
env = sortie.RiskEnv()
if os.fork() == 0:
    try:
        env.reset()
    except sortie.EngineError as error:
        print(error)
else:
    os.wait()
    print(env.reset(seed=1)[0].shape)
"""
    refusal, shape = run(sys.executable, "-c", script).splitlines()
    assert "belongs to the parent process" in refusal and shape == "(494,)"


def test_copying_an_environment_points_to_states():
    with sortie.RiskEnv() as env, pytest.raises(TypeError, match="copy_state"):
        copy.deepcopy(env)
