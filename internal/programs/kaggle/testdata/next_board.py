"""Reads a configuration, then [position, actions] lines, and checks Board.next() on each."""

import json
import sys

from kaggle_environments.envs.halite.helpers import Board

configuration, *steps = map(json.loads, sys.stdin)
for turn in range(len(steps) - 1):
    (before, actions), (after, _) = steps[turn : turn + 2]
    got = Board(before, configuration, actions).next().observation
    assert got == after, f"step {turn}: got {got['players']}, want {after['players']}"
    for mine, theirs in zip(got["players"], after["players"]):
        assert [*mine[1], *mine[2]] == [*theirs[1], *theirs[2]], "units are out of order"
print(len(steps) - 1)
