"""Computer players. They give orders through the same door as people, from a view with no seed."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name

from board.bot.player import Bot
from board.bot.scripts import Stance
from board.engine.battle import HUMAN
from board.table.errors import BadInput
from rules import words

DEFAULT_BOT = "captain"


def with_stance(stance: Stance) -> str:
    """The name of the captain that keeps one stance all through a battle."""
    return f"captain-{stance}"


def _bot(path: str, *details: object) -> Bot:
    """Each is imported when first wanted, since the simulator is slow to load."""
    bot: Bot = resolve_name(f"board.bot.players.{path}")(*details)
    return bot


BOTS: dict[str, Callable[[], Bot]] = {
    "sentry": partial(_bot, "sentry:Sentry"),
    "reckless": partial(_bot, "reckless:Reckless"),
    "captain": partial(_bot, "captain:Captain"),
    **{with_stance(stance): partial(_bot, "captain:Captain", stance) for stance in Stance},
    "general": partial(_bot, "general:General"),
}


def find_player(name: str, people: bool = False) -> str:
    players = [HUMAN, *BOTS] if people else list(BOTS)
    if name.lower() not in players:
        raise BadInput(f'There is no bot called "{name}". Choose {words.listed(players, "or")}.')
    return name.lower()
