"""Computer players. They give orders through the same door as people, from a view with no seed."""

from collections.abc import Callable

from board.bot.player import Bot
from board.bot.players.captain import Captain
from board.bot.players.general import General
from board.bot.players.reckless import Reckless
from board.engine.battle import HUMAN
from board.table.errors import BadInput
from rules import words

BOTS: dict[str, Callable[[], Bot]] = {"reckless": Reckless, "captain": Captain, "general": General}
DEFAULT_BOT = "captain"


def find_player(name: str, people: bool = False) -> str:
    players = [HUMAN, *BOTS] if people else list(BOTS)
    if name.lower() not in players:
        raise BadInput(f'There is no bot called "{name}". Choose {words.listed(players, "or")}.')
    return name.lower()
