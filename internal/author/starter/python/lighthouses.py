"""Lighthouses: gather energy, capture the nearest lighthouse, and link it where that is sure to work."""

from __future__ import annotations

from collections import deque

from agon import Json, run

Cell = tuple[int, int]
STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
RESERVE = 600  # a lighthouse loses 10 a round, so this holds it for 60


def first_step(land: list[list[int]], start: Cell, goals: set[Cell]) -> Cell:
    """Search outwards, and give the first step of a shortest way to any goal."""
    first = {start: (0, 0)}
    queue = deque([start])
    while queue:
        x, y = cell = queue.popleft()
        if cell in goals:
            return first[cell]
        for dx, dy in STEPS:
            if land[y + dy][x + dx] and (x + dx, y + dy) not in first:
                first[x + dx, y + dy] = (dx, dy) if cell == start else first[cell]
                queue.append((x + dx, y + dy))
    return (0, 0)


def side(a: Cell, b: Cell, c: Cell) -> int:
    """Tell on which side of the line ab c lies, by the sign; 0 is on it."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])


def is_clear(a: Cell, b: Cell, lighthouses: dict[Cell, Json]) -> bool:
    """Tell whether a link would pass through no lighthouse and cross no link."""
    for c, lighthouse in lighthouses.items():
        if side(a, b, c) == 0 and min(a, b) < c < max(a, b):
            return False
        for x, y in lighthouse["connections"]:
            if side(a, b, c) * side(a, b, (x, y)) < 0 and side(c, (x, y), a) * side(c, (x, y), b) < 0:
                return False
    return True


def decide(seen: Json, match: Json) -> Json:
    here: Cell = (seen["position"][0], seen["position"][1])
    lighthouses = {(each["position"][0], each["position"][1]): each for each in seen["lighthouses"]}
    mine = [cell for cell, each in lighthouses.items() if each["owner"] == match["seat"]]
    affordable = {cell for cell, each in lighthouses.items() if seen["energy"] > each["energy"] + RESERVE} - set(mine)
    if here in affordable:
        return {"command": "attack", "energy": seen["energy"]}
    if here in mine:
        for cell in mine:
            unlinked = cell != here and list(cell) not in lighthouses[here]["connections"]
            if unlinked and lighthouses[cell]["have_key"] and is_clear(here, cell, lighthouses):
                return {"command": "connect", "destination": cell}
    land = match["setup"]["map"]
    if affordable:
        dx, dy = first_step(land, here, affordable)
    else:  # graze, on the richest land next to us
        steps = [(dx, dy) for dx, dy in STEPS if land[here[1] + dy][here[0] + dx]]
        dx, dy = max(steps, key=lambda step: seen["view"][3 + step[1]][3 + step[0]], default=(0, 0))
    return {"command": "move", "x": dx, "y": dy}


if __name__ == "__main__":
    run(decide)
