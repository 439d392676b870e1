"""agon's stand-in for the parts of Kaggle's library that Halite agents import."""

from typing import NoReturn


def make(*_args: object, **_kwargs: object) -> NoReturn:
    """Agents cut from notebooks often import this, and never call it."""
    raise RuntimeError("agon is the referee here: remove the calls to make() and evaluate() from the agent")


evaluate = make
