"""Life: start with puffer trains, which leave a growing trail behind them."""

from agon import Json, run

# Bill Gosper's puffer train, 22 cells. It travels towards its first row.
PUFFER = [
    ".OOO...........OOO",
    "O..O..........O..O",
    "...O....OOO......O",
    "...O....O..O.....O",
    "..O....O........O.",
]
CELLS = [(x, y) for y, row in enumerate(PUFFER) for x, mark in enumerate(row) if mark == "O"]


def decide(seen: Json, match: Json) -> Json:
    if seen["iteration"] > 0:
        # New tokens come all through the match, and this bot never spends them.
        return {"wait": match["options"]["iterations"]}
    cells = []
    for x, y in CELLS:  # one train towards each side of the 256x256 patch
        cells += [[40 + x, 20 + y], [200 + x, 235 - y], [20 + y, 200 + x], [235 - y, 40 + x]]
    return {"cells": cells}


if __name__ == "__main__":
    run(decide)
