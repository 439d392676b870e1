"""Run the cholerama bot at the given path as a seat that speaks agon/1."""

from __future__ import annotations

import os
import sys
from typing import BinaryIO

# Modules that pip knows by another name.
DISTRIBUTIONS = {"PIL": "pillow", "cv2": "opencv-python", "skimage": "scikit-image", "sklearn": "scikit-learn"}


def take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep stdin and stdout for the referee, and send whatever the bot prints to its log."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def explain(missing: ModuleNotFoundError) -> str:
    module = (missing.name or "").partition(".")[0]
    if module in sys.modules or not module:
        return f"the bot imports {missing.name}, which does not exist"
    return (
        f"{sys.executable} has no module {module}; "
        f"run {sys.executable} -m pip install {DISTRIBUTIONS.get(module, module)}, "
        "or name another interpreter with AGON_PYTHON"
    )


def main(path: str) -> str | None:
    """Play a match. Return why that is impossible on this machine, if it is."""
    requests, replies = take_streams()
    try:
        from cholerama import _load, _seat
    except ModuleNotFoundError as missing:
        return explain(missing)
    try:
        seat = _seat.Seat(_load.load(path), requests.readline())
    except ModuleNotFoundError as missing:
        return explain(missing)
    except _load.NotABotError as error:
        return str(error)
    seat.serve(requests, replies)
    return None


if __name__ == "__main__":
    reason = main(sys.argv[1])
    sys.exit(reason and f"cannot start: {reason}")
