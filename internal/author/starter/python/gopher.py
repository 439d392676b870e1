"""Gopher: the last to place wins, so keep more places than the opponent has."""

import random

from agon import Json, run

Cell = tuple[int, int]
STEPS = [(1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1)]


def neighbours(cell: Cell, size: int) -> set[Cell]:
    around = {(cell[0] + dq, cell[1] + dr) for dq, dr in STEPS}
    return {(q, r) for q, r in around if max(abs(q), abs(r), abs(q - r)) < size}


def places(mine: set[Cell], theirs: set[Cell], size: int) -> int:
    """Count the empty cells that touch exactly one of their stones and none of mine."""
    near = {cell for stone in theirs for cell in neighbours(stone, size)} - mine - theirs
    return sum(len(neighbours(cell, size) & theirs) == 1 and not neighbours(cell, size) & mine for cell in near)


def decide(seen: Json, match: Json) -> Json:
    red, blue = ({(q, r) for q, r in seen[side]} for side in ("red", "blue"))
    mine, theirs = (red, blue) if match["seat"] == 0 else (blue, red)

    def value(move: Json) -> float:
        q, r = move["cell"]
        after = mine | {(q, r)}
        return places(after, theirs, seen["size"]) - places(theirs, after, seen["size"]) + random.random()

    moves: list[Json] = seen["legal"]
    return max(moves, key=value)


if __name__ == "__main__":
    run(decide)
