"""A bot for Sortie, written by sortie.export_bot."""

import os
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")  # one decision is too small to share out

import sortie

here = Path(__file__).parent
sortie.run_bot(sortie.Network.load(here / "network.npz"), sortie.Layout.load(here / "layout.json"))
