"""Dodo: the first who cannot move wins, so leave yourself fewer moves than the opponent."""

import random

from agon import Json, run

Cell = tuple[int, int]
RED_STEPS = [(1, 0), (0, 1), (1, 1)]


def mobility(checkers: set[Cell], others: set[Cell], forward: int, size: int) -> int:
    """Count the moves of one side. forward is 1 for Red and -1 for Blue."""
    targets = [(q + forward * dq, r + forward * dr) for q, r in checkers for dq, dr in RED_STEPS]
    taken = checkers | others
    return sum(max(abs(q), abs(r), abs(q - r)) < size and (q, r) not in taken for q, r in targets)


def decide(seen: Json, match: Json) -> Json:
    red, blue = ({(q, r) for q, r in seen[side]} for side in ("red", "blue"))
    mine, theirs, forward = (red, blue, 1) if match["seat"] == 0 else (blue, red, -1)

    def value(move: Json) -> float:
        after = mine ^ {(q, r) for q, r in (move["from"], move["to"])}
        size: int = seen["size"]
        return mobility(theirs, after, -forward, size) - mobility(after, theirs, forward, size) + random.random()

    moves: list[Json] = seen["legal"]
    return max(moves, key=value)


if __name__ == "__main__":
    run(decide)
