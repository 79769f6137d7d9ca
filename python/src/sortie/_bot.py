"""A policy as a bot process."""

import base64
import dataclasses
import os
import sys
from collections.abc import Callable
from typing import BinaryIO, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._arguments import whole
from ._engine import Engine, Reply, StrPath
from ._layout import Layout, check_layout


@dataclasses.dataclass(frozen=True, eq=False)
class Decision:
    """What a policy is asked: the arrays that the environment would give for this position."""

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]
    layout: Layout
    rng: np.random.Generator
    """Seeded for this seat and game. A policy that draws only from it plays repeatably."""


Policy = Callable[[Decision], SupportsIndex]


def run_bot(policy: Policy, layout: Layout | None = None, *, binary: StrPath | None = None) -> None:
    """Speak the bot protocol on standard input and output, until the input ends.

    With the `layout` that it was trained on, the policy gets arrays of that shape in every game
    of the same map and mode; in any other the bot resigns, and says why. Without one it gets each
    game's own layout. From here on, whatever is printed goes to standard error.
    """
    if layout is not None:
        check_layout(layout)
    if sys.stdin.isatty():
        sys.exit(f'This is a bot. Try: sortie sim "exec:python3 {sys.argv[0]}" aggressive')
    with _take_output() as referee:
        relay = _Relay(Engine(binary), policy)
        try:
            relay.answer(relay.engine.request("play", source=layout and layout._source))
            for line in sys.stdin.buffer:
                if line.strip():
                    referee.write(relay.answer(relay.engine.send(line.rstrip() + b"\n")))
                    referee.flush()
        finally:
            relay.engine.close()


def _take_output() -> BinaryIO:
    """Return standard output, and point all else that would write there at standard error."""
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout.flush()  # what was printed earlier and is still in the buffer goes there too
    sys.stdout = sys.stderr
    return output


class _Relay:
    """The engine reads the referee's lines and words the replies. The policy only chooses."""

    layout: Layout
    rng: np.random.Generator

    def __init__(self, engine: Engine, policy: Policy) -> None:
        self.engine, self.policy = engine, policy

    def answer(self, reply: Reply) -> bytes:
        """Answer the engine's questions, and return its line for the referee."""
        while True:
            if "layout" in reply:
                self.layout = Layout(reply["layout"])
            if "seed" in reply:
                self.rng = np.random.default_rng(int(reply["seed"], 16))
            if "mask" not in reply:
                return str(reply.get("say", "")).encode()
            reply = self.engine.send(b"%d\n" % self.choose(reply))

    def choose(self, reply: Reply) -> int:
        observation = np.frombuffer(base64.b64decode(reply["data"]), np.float32)
        mask = np.frombuffer(base64.b64decode(reply["mask"]), np.int8)
        chosen = self.policy(Decision(observation.copy(), mask.copy(), self.layout, self.rng))
        action = whole("the policy's action", chosen)
        if not (0 <= action < len(mask) and mask[action]):
            words = self.layout.describe(action)
            raise ValueError(f"the policy chose {action} ({words}), which the mask does not allow")
        return action
