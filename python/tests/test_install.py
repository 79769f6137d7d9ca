import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT, run

PIP = sys.executable, "-m", "pip", "--no-cache-dir", "--disable-pip-version-check"
OFFLINE = "--no-index", "--no-deps", "--no-build-isolation"

EPISODE = """
import gymnasium, sortie
env = gymnasium.make("sortie/Risk-v0", opponents=["aggressive"] * 3)
_, info = env.reset(seed=1)
terminated = truncated = False
while not (terminated or truncated):
    _, reward, terminated, truncated, info = env.step(env.ask("medium"))
print(sortie.__file__, reward)
"""


@pytest.fixture
def checkout():
    """A copy of the files as they stand, since building writes beside them."""
    names = run("git", "ls-files", "--cached", "--others", "--exclude-standard", "python", cwd=ROOT)
    for name in names.splitlines():
        Path("checkout", name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, Path("checkout", name))
    return Path("checkout").resolve()


def plays_once_installed(requirement):
    site = Path("site").resolve()
    run(*PIP, "install", *OFFLINE, "--target", site, requirement)
    shutil.rmtree("checkout")
    output = run(sys.executable, "-c", EPISODE, env={**os.environ, "PYTHONPATH": str(site)})
    assert output == f"{site / 'sortie' / '__init__.py'} 1.0\n"


def test_a_wheel_plays_an_episode(checkout):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", ".", checkout / "python")
    (wheel,) = Path().glob("sortie-*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        (licence,) = (name for name in archive.namelist() if name.endswith("LICENSE"))
        assert archive.read(licence) == (ROOT / "LICENSE").read_bytes()
        assert "sortie/py.typed" in archive.namelist()
    plays_once_installed(wheel)


def test_an_install_from_a_git_url_plays_an_episode(checkout):
    git = "git", "-C", checkout, "-c", "user.name=Test", "-c", "user.email=test@example.com"
    for command in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy the package"]:
        run(*git, *command)
    plays_once_installed(f"git+{checkout.as_uri()}#subdirectory=python")
