from .bot import AUTHOR, Bot

__all__ = ["AUTHOR", "Bot"]
