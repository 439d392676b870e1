"""Speaks agon/1, one JSON object a line, so that bot.py only has to decide."""

from __future__ import annotations

import json
import random
import sys
from typing import Any, Callable

Json = dict[str, Any]


def log(*words: object) -> None:
    """Print to the bot's log, which the app's log pane and --logs show."""
    print(*words, file=sys.stderr, flush=True)


def send(message: Json) -> None:
    # Without flush, the line would wait in a buffer while the clock runs.
    print(json.dumps(message), flush=True)


def run(decide: Callable[[Json, Json], Json], hello: Json | None = None) -> None:
    """Play one match. decide gets the observation and the start message, and gives the action."""
    match: Json = {}
    for line in sys.stdin.buffer:
        message = json.loads(line)
        kind = message.get("type")
        if kind == "start":
            match = message
            random.seed(match["seed"])
            send(hello or {})
        elif kind == "turn":
            send({"id": message["id"], "action": decide(message["observation"], match)})
        elif kind == "ping":
            send({"id": message["id"]})
        elif kind == "refused":
            log("refused:", message["reason"])
        elif kind == "end":
            return
