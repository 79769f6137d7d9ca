"""Gymnasium environments for Risk, on the Sortie engine. Importing registers "sortie/Risk-v0"."""

import importlib.util
from typing import TYPE_CHECKING

from ._bot import Decision, run_bot
from ._engine import EngineError
from ._export import Network, export_bot
from ._layout import Layout

__all__ = [
    "Decision",
    "EngineError",
    "Layout",
    "Network",
    "RiskEnv",
    "RiskVectorEnv",
    "SelfPlayEnv",
    "SelfPlayVectorEnv",
    "export_bot",
    "run_bot",
]

# An exported bot runs where there is only numpy.
if TYPE_CHECKING or importlib.util.find_spec("gymnasium"):
    import gymnasium

    from ._env import RiskEnv
    from ._selfplay import SelfPlayEnv
    from ._vector import RiskVectorEnv, SelfPlayVectorEnv

    # Without wrappers, make() returns the environment itself, and so its own methods.
    gymnasium.register(
        "sortie/Risk-v0",
        entry_point="sortie:RiskEnv",
        vector_entry_point="sortie:RiskVectorEnv",
        order_enforce=False,
        disable_env_checker=True,
    )
else:

    def __getattr__(name: str) -> None:
        lacking = ": the environments need Gymnasium, which is not installed"
        raise AttributeError(f"sortie has no {name!r}{lacking if name in __all__ else ''}")
