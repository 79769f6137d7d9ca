"""A Sortie bot. It plays every mode and option, and there is much to improve.

    sortie bot check "exec:python3 bot.py"
    sortie sim "exec:python3 bot.py" aggressive defensive --games 60

Sortie writes one JSON request a line, and the bot writes one JSON reply a line.
Territories are numbers. The reference is docs/protocol.md in Sortie's manual.
"""

import json
import os
import sys
from collections.abc import Callable
from typing import Any

# Standard output is for replies alone. From here on print() goes to standard error, so it
# is safe for debugging, and --trace shows it. Import your own modules below these lines.
REPLIES = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
sys.stdout.flush()
sys.stdout = sys.stderr


class View:
    """The game as our seat sees it. Every request tells all of it."""

    def __init__(self, request: dict[str, Any]) -> None:
        self.request = request
        self.me: int = request["seat"]
        self.phase: str = request["position"]["phase"]
        self.owners: list[int] = request["position"]["owners"]  # by territory
        self.armies: list[int] = request["position"]["armies"]  # by territory

    def choices(self, kind: str) -> list[dict[str, Any]]:
        """The legal choices of one type. Each has a list for "to" and a range for its amount."""
        return [c for c in self.request["legal"] if c["type"] == kind]

    def neighbours(self, territory: int) -> list[int]:
        return list(self.request["map"]["territories"][territory]["neighbours"])

    def friendly(self, owner: int) -> bool:
        """Whether an owner is we or a teammate. Owner -1 is nobody, and 8 the neutral side."""
        teams = int(self.request["rules"].get("teams", 8))
        return 0 <= owner < 8 and owner % teams == self.me % teams

    def enemies(self, territory: int) -> list[int]:
        """The neighbours that are not our side's."""
        return [t for t in self.neighbours(territory) if not self.friendly(self.owners[t])]

    def lead(self, source: int, target: int) -> int:
        """By how many our attackers outnumber the defenders. One army must stay behind."""
        return self.armies[source] - 1 - self.armies[target]


def decide(view: View) -> dict[str, Any]:
    """Return our next action. We are asked again until our turn is over."""
    if trades := view.choices("trade"):
        best = max(trades, key=lambda c: c["pays"])
        return {"type": "trade", "cards": best["cards"]}
    if view.choices("place"):
        return place(view)
    if view.phase == "attack":
        return attack(view)
    if view.phase == "fortify":
        return {"type": "end_turn"}  # Armies far from any enemy stay there, idle.
    if view.phase == "orders":
        return order(view)
    choice = view.request["legal"][0]
    if view.phase == "claim":  # a free territory, or one of ours as a capital
        nearest = min(choice["to"], key=lambda t: len(view.enemies(t)))
        return {"type": "claim", "to": nearest}
    if view.phase == "defend":
        return {"type": "defend", "dice": choice["dice"]["max"]}
    return {"type": "occupy", "armies": choice["armies"]["max"]}


def place(view: View) -> dict[str, Any]:
    """Put all we may on our strongest territory that faces an enemy."""
    choice = view.choices("place")[0]
    ours = [t for t in choice["to"] if view.owners[t] == view.me]  # The rest are teammates'.
    borders = [t for t in ours if view.enemies(t)] or ours
    strongest = max(borders, key=lambda t: view.armies[t])
    return {"type": "place", "to": strongest, "armies": choice["armies"]["max"]}


def attack(view: View) -> dict[str, Any]:
    """Attack the first enemy that we outnumber. It is seldom the best one."""
    for choice in view.choices("attack"):
        for target in choice["to"]:
            if view.lead(choice["from"], target) > 0:
                return all_in(view, choice["from"], target)
    return {"type": "end_attack"}


def all_in(view: View, source: int, target: int) -> dict[str, Any]:
    """The action that attacks with everything, in a game with dice or without."""
    action = {"type": "attack", "from": source, "to": target}
    if view.request["rules"]["combat"] == "dice":
        return {**action, "all_in": True}
    return {**action, "armies": view.armies[source] - 1}


def order(view: View) -> dict[str, Any]:
    """In a simultaneous round, send twice the defenders at each enemy we can, and then seal."""
    drafted = view.request["position"]["seats"][view.me].get("orders", [])
    targeted = {o["to"] for o in drafted if o["type"] == "send"}
    for choice in view.choices("send"):
        source, spare = choice["from"], choice["armies"]["max"]
        for target in sorted(view.enemies(source), key=lambda t: view.armies[t]):
            if target not in targeted and spare > view.armies[target]:
                armies = min(spare, max(2 * view.armies[target], spare // 2, 1))
                return {"type": "send", "from": source, "to": target, "armies": armies}
    return {"type": "seal"}


def serve(strategy: Callable[[View], dict[str, Any]]) -> None:
    """Answer every request, game after game, until the input ends."""
    board = None
    for line in sys.stdin:
        request = json.loads(line)
        board = request.setdefault("map", board)
        reply = {"id": request["id"]}
        if request["type"] == "hello":
            reply["protocol"] = 1
            reply["map_once"] = True  # The map then comes only as a game starts, and we keep it.
        elif request["type"] == "decide":
            reply["action"] = strategy(View(request))
        # A "start" request has a "seed": give it to random.seed() to play repeatably.
        print(json.dumps(reply), file=REPLIES, flush=True)


if __name__ == "__main__":
    serve(decide)
