import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, player, run, sim


@pytest.mark.parametrize("page", ["docs/python.md", "docs/python-layout.md", "python/README.md"])
def test_the_pages_programs_run(page):
    """A page's blocks are one program, but for those marked as files, which are bots."""
    blocks = re.findall(r"(?ms)^```python(?: file=(\S+))?\n(.*?)^```$", (ROOT / page).read_text())
    assert blocks
    run(sys.executable, "-W", "error", "-c", "\n".join(code for name, code in blocks if not name))
    for name, code in blocks:
        if name:
            Path(name).write_text(code)
            report = sim(player(name), "aggressive", "--games", "2", "--max-rounds", "3")
            assert report["players"][0]["faults"] == 0


def test_the_example_trains_and_its_bot_plays():
    if os.environ.get("CI") != "true" and not importlib.util.find_spec("torch"):
        pytest.skip("PyTorch is missing")
    command = sys.executable, ROOT / "python/examples/ppo.py", "mybot", "--steps", "20000"
    assert "16,384 steps" in run(*command)
    rerun = subprocess.run(command, capture_output=True, text=True, check=False)
    assert rerun.returncode != 0 and "mybot holds a network" in rerun.stderr
    report = sim(player("mybot/bot.py"), *["aggressive"] * 3, "--games", "4", "--max-rounds", "5")
    assert report["players"][0]["faults"] == 0
