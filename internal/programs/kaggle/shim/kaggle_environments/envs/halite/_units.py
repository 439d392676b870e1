"""The things on a board."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import TYPE_CHECKING

from ...helpers import Point

if TYPE_CHECKING:
    from ._board import Board

ShipId = str
ShipyardId = str
PlayerId = int


class _Order(Enum):
    def __str__(self) -> str:
        return self.name


class ShipAction(_Order):
    NORTH = 1
    EAST = 2
    SOUTH = 3
    WEST = 4
    CONVERT = 5

    def to_point(self) -> Point | None:
        return OFFSETS.get(self)

    @staticmethod
    def moves() -> list[ShipAction]:
        return [action for action in OFFSETS if action]


class ShipyardAction(_Order):
    SPAWN = 1


OFFSETS: dict[ShipAction | None, Point] = {
    ShipAction.NORTH: Point(0, 1),
    ShipAction.EAST: Point(1, 0),
    ShipAction.SOUTH: Point(0, -1),
    ShipAction.WEST: Point(-1, 0),
}


def also_underscored(cls: type, *names: str) -> None:
    """Kaggle keeps each attribute in a private field, which agents that look ahead reach into."""
    for name in names:
        setattr(cls, "_" + name, _alias(name))


def _alias(name: str) -> property:
    return property(lambda self: getattr(self, name), lambda self, value: setattr(self, name, value))


class Cell:
    def __init__(
        self, position: Point, halite: float, shipyard_id: str | None, ship_id: str | None, board: Board
    ) -> None:
        self.position = position
        self.halite = halite
        self.shipyard_id = shipyard_id
        self.ship_id = ship_id
        self._board = board

    @property
    def ship(self) -> Ship | None:
        return self._board.ships.get(self.ship_id or "")

    @property
    def shipyard(self) -> Shipyard | None:
        return self._board.shipyards.get(self.shipyard_id or "")

    def neighbor(self, offset: Sequence[int]) -> Cell:
        return self._board[self.position[0] + offset[0], self.position[1] + offset[1]]

    @property
    def north(self) -> Cell:
        return self.neighbor((0, 1))

    @property
    def east(self) -> Cell:
        return self.neighbor((1, 0))

    @property
    def south(self) -> Cell:
        return self.neighbor((0, -1))

    @property
    def west(self) -> Cell:
        return self.neighbor((-1, 0))


class _Unit:
    def __init__(self, unit_id: str, position: Point, player_id: int, board: Board) -> None:
        self.id = unit_id
        self.position = position
        self.player_id = player_id
        self._board = board

    @property
    def cell(self) -> Cell:
        return self._board[self.position]

    @property
    def player(self) -> Player:
        return self._board.players[self.player_id]


class Ship(_Unit):
    def __init__(
        self,
        ship_id: str,
        position: Point,
        halite: float,
        player_id: int,
        board: Board,
        next_action: ShipAction | None = None,
    ) -> None:
        super().__init__(ship_id, position, player_id, board)
        self.halite = halite
        self.next_action = next_action


class Shipyard(_Unit):
    def __init__(
        self, shipyard_id: str, position: Point, player_id: int, board: Board, next_action: ShipyardAction | None = None
    ) -> None:
        super().__init__(shipyard_id, position, player_id, board)
        self.next_action = next_action


class Player:
    def __init__(
        self, player_id: int, halite: float, shipyard_ids: list[str], ship_ids: list[str], board: Board
    ) -> None:
        self.id = player_id
        self.halite = halite
        self.shipyard_ids = shipyard_ids
        self.ship_ids = ship_ids
        self._board = board

    @property
    def ships(self) -> list[Ship]:
        return list(map(self._board.ships.__getitem__, self.ship_ids))

    @property
    def shipyards(self) -> list[Shipyard]:
        return list(map(self._board.shipyards.__getitem__, self.shipyard_ids))

    @property
    def is_current_player(self) -> bool:
        return self._board.current_player_id == self.id

    @property
    def next_actions(self) -> dict[str, str]:
        """The orders given so far, as an agent returns them."""
        units: list[Ship | Shipyard] = [*self.ships, *self.shipyards]
        return {unit.id: unit.next_action.name for unit in units if unit.next_action is not None}


also_underscored(Cell, "position", "halite", "shipyard_id", "ship_id")
also_underscored(_Unit, "id", "position", "player_id", "halite", "next_action")
also_underscored(Player, "id", "halite", "shipyard_ids", "ship_ids")
