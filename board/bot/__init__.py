"""Computer players. They give orders through the same door as people, from a view with no seed."""

from collections.abc import Callable

from board.bot.player import Bot
from board.bot.reckless import Reckless

BOTS: dict[str, Callable[[], Bot]] = {"reckless": Reckless}
DEFAULT_BOT = "reckless"
