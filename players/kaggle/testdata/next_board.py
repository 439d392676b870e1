"""Reads a configuration, then a turn a line, and checks Board.next() on each."""

import json
import sys

from kaggle_environments.envs.halite.helpers import Board

configuration = json.loads(sys.stdin.readline())
turns = 0
for turns, line in enumerate(sys.stdin, start=1):
    before, actions, after = json.loads(line)
    got = Board(before, configuration, actions).next().observation
    assert got == after, f"step {before['step']}: got {got['players']}, want {after['players']}"
    for mine, theirs in zip(got["players"], after["players"]):
        assert [*mine[1], *mine[2]] == [*theirs[1], *theirs[2]], "units are out of order"
print(turns)
