"""Import a bot from its folder."""

from __future__ import annotations

import importlib.util
import sys
from pathlib import Path
from types import ModuleType


class NotABotError(Exception):
    """The path does not hold a cholerama bot."""


def load(path: str) -> ModuleType:
    """Import a package, a checkout that holds one, or a single file."""
    source = _source(Path(path))
    home = source.parent if source.name == "__init__.py" else source
    name = home.stem if home.is_file() else home.name.replace(".", "_")
    if name in sys.modules:
        name += "_bot"
    spec = importlib.util.spec_from_file_location(name, source)
    if spec is None or spec.loader is None:
        raise NotABotError(f"{path} is not Python; give the folder that holds the bot's __init__.py")
    # The contest runs in the folder that holds the bots, so they may import from there.
    sys.path.append(str(home.parent))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    if not hasattr(module, "Bot"):
        raise NotABotError(f"{source} has no Bot; a bot's __init__.py reads: from .bot import AUTHOR, Bot")
    return module


def _source(path: Path) -> Path:
    if path.is_file():
        return path
    for pattern in ("__init__.py", "bot.py", "src/*/__init__.py", "*/__init__.py"):
        found = list(path.glob(pattern))
        if len(found) == 1:
            return found[0]
    raise NotABotError(f"{path} has no __init__.py; give the folder of one bot package")
