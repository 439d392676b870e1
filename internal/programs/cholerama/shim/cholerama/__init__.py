"""What a bot imports from the cholerama contest's package, as agon supplies it."""

from . import helpers
from .config import config
from .helpers import Positions

__all__ = ["Positions", "config", "helpers"]
