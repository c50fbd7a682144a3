"""Computer players. They give orders through the same door as people, from a view with no seed."""

from collections.abc import Callable
from functools import partial

from board.bot.player import Bot
from board.bot.players.captain import Captain
from board.bot.players.general import General
from board.bot.players.reckless import Reckless
from board.bot.players.sentry import Sentry
from board.bot.scoring.stances import Stance
from board.engine.battle import HUMAN
from board.table.errors import BadInput
from rules import words

DEFAULT_BOT = "captain"


def with_stance(stance: Stance) -> str:
    """The name of the captain that keeps one stance all through a battle."""
    return f"captain-{stance}"


BOTS: dict[str, Callable[[], Bot]] = {
    "sentry": Sentry,
    "reckless": Reckless,
    "captain": Captain,
    **{with_stance(stance): partial(Captain, stance) for stance in Stance},
    "general": General,
}


def find_player(name: str, people: bool = False) -> str:
    players = [HUMAN, *BOTS] if people else list(BOTS)
    if name.lower() not in players:
        raise BadInput(f'There is no bot called "{name}". Choose {words.listed(players, "or")}.')
    return name.lower()
