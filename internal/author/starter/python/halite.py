"""Halite: build a yard and a few ships, mine the best cells nearby, and carry the cargo home."""

from agon import Json, run

FLEET = 6
FULL = 400  # cargo worth carrying home
STEPS = {"NORTH": (-1, 0), "SOUTH": (1, 0), "EAST": (0, 1), "WEST": (0, -1), "HOLD": (0, 0)}


def distance(a: int, b: int, size: int) -> int:
    rows, columns = abs(a // size - b // size), abs(a % size - b % size)
    return min(rows, size - rows) + min(columns, size - columns)


def moved(cell: int, order: str, size: int) -> int:
    rows, columns = STEPS[order]
    return (cell // size + rows) % size * size + (cell + columns) % size


def best_site(cell: int, halite: list[float], claimed: set[int], size: int) -> int:
    return max(range(len(halite)), key=lambda i: (i not in claimed) * halite[i] / (distance(cell, i, size) + 1))


def decide(seen: Json, match: Json) -> Json:
    options = match["options"]
    size, steps_left = options["size"], options["episodeSteps"] - seen["step"]
    bank, yards, ships = seen["players"][seen["player"]]
    if not yards:
        return {ship: "CONVERT" for ship in list(ships)[:1]}
    yard, home = next(iter(yards.items()))
    orders: Json = {}
    claimed: set[int] = set()  # the cells that ships are heading for
    taken: set[int] = set()  # where ships will be next turn, so that ours never collide
    for ship, (cell, cargo) in ships.items():
        homeward = cargo >= FULL or (cargo > 0 and steps_left < size)
        goal = home if homeward else best_site(cell, seen["halite"], claimed, size)
        claimed.add(goal)
        ends = {order: moved(cell, order, size) for order in STEPS}
        order = min((end in taken, distance(end, goal, size), order) for order, end in ends.items())[2]
        taken.add(ends[order])
        if order != "HOLD":
            orders[ship] = order
    if len(ships) < FLEET and steps_left > 100 and bank >= options["spawnCost"] and home not in taken:
        orders[yard] = "SPAWN"
    return orders


if __name__ == "__main__":
    run(decide)
