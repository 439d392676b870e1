"""The contest's constants."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Config:
    nx: int = 1024
    ny: int = 1024
    npatches: tuple[int, int] = (4, 4)
    stepx: int = 256
    stepy: int = 256
    initial_tokens: int = 100
    additional_tokens: int = 200
    max_name_length: int = 30


config = Config()
