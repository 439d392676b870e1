"""The least that an agon bot needs: it plays all six games, legally and badly.

    agon run gopher 'exec:python3 examples/python/bot.py' random
"""

from __future__ import annotations

import json
import random
import sys
from typing import Any

GLIDER = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]


def decide(game: str, seen: dict[str, Any]) -> Any:
    if game in ("gopher", "dodo"):
        return random.choice(seen["legal"])
    if game == "poker":
        ready = seen["private"]["tech"] >= 12
        if seen["phase"] == "join":
            return {"join": ready}
        bankroll = seen["public"]["players"][seen["private"]["seat"]]["bankroll"]
        return {"bid": min(bankroll, random.randint(0, 3)), "launch": ready}
    if game == "life":
        return {"cells": GLIDER} if seen["iteration"] == 0 else {"wait": 100}
    if game == "lighthouses":
        return {"command": "pass"}
    return {}


def main() -> None:
    game = ""
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            game = message["game"]
            random.seed(message["seed"])
            print(json.dumps({}), flush=True)
        elif message["type"] == "turn":
            action = decide(game, message["observation"])
            print(json.dumps({"id": message["id"], "action": action}), flush=True)
        elif message["type"] == "ping":
            print(json.dumps({"id": message["id"]}), flush=True)


if __name__ == "__main__":
    main()
