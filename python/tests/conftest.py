import os
import subprocess
from pathlib import Path

import pytest
from helpers import ROOT


@pytest.fixture(scope="session", autouse=True)
def binary(tmp_path_factory):
    """Put the program on PATH: the one in SORTIE_BINARY, or else one built from this checkout."""
    path = tmp_path_factory.mktemp("bin") / "sortie"
    if given := os.environ.get("SORTIE_BINARY"):
        path.symlink_to(Path(given).resolve())
    else:
        build = ["go", "build", "-pgo=off", "-o", path, "./cmd/sortie"]
        subprocess.run(build, cwd=ROOT, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SORTIE_BINARY", raising=False)
        patch.setenv("PATH", str(path.parent), prepend=os.pathsep)
        patch.setenv("PYTHONPATH", str(ROOT / "python" / "src"))
        yield path


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
