"""The two functions of Kaggle's interpreter that early agents import."""

from __future__ import annotations

from ...helpers import Point
from ._units import OFFSETS, ShipAction


def get_col_row(size: int, pos: int) -> tuple[int, int]:
    row, column = divmod(pos, size)
    return column, row


def get_to_pos(size: int, pos: int, direction: str) -> int | None:
    offset = OFFSETS.get(ShipAction.__members__.get(direction))
    return None if offset is None else Point.from_index(pos, size).translate(offset, size).to_index(size)
