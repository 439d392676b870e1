"""What Halite agents import, nearly always with a star."""

# Kaggle's module lets its own imports through the star, and agents rely on them.
# ruff: noqa: F401, F403
import sys
from collections.abc import Callable
from copy import deepcopy
from enum import Enum, auto
from functools import wraps
from typing import *
from typing import Any

from ...helpers import Configuration, Observation, Point, group_by, histogram
from ._board import Board
from ._units import (
    Cell,
    Player,
    PlayerId,
    Ship,
    ShipAction,
    ShipId,
    Shipyard,
    ShipyardAction,
    ShipyardId,
)


def board_agent(agent: Callable[[Board], None]) -> Callable[[Any, Any], dict[str, str]]:
    """Make an agent of a function that sets next_action on a board's units."""

    @wraps(agent)
    def act(observation: Any, configuration: Any) -> dict[str, str]:
        board = Board(observation, configuration)
        agent(board)
        return board.current_player.next_actions

    return act
