"""Dictionaries whose keys also read as attributes."""

from __future__ import annotations

from typing import Any


class Struct(dict[str, Any]):
    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def structify(value: Any) -> Any:
    """Copy parsed JSON, with a Struct for each dictionary."""
    if isinstance(value, dict):
        return Struct({key: structify(item) for key, item in value.items()})
    if isinstance(value, list):
        return [structify(item) for item in value]
    return value
