"""What the bots know of each game: how its fights and volleys are likely to go."""

from board.bot.lore.book_of_war import BookOfWarLore
from board.bot.lore.chainmail import ChainmailLore
from board.bot.lore.common import Lore
from board.bot.lore.men import MenLore
from board.engine.chainmail.referee import Chainmail
from board.engine.games import referee_of
from board.engine.state import State

_KNOWN: dict[str, Lore] = {}


def lore_of(state: State) -> Lore:
    """One for each game, so that the odds that it has worked out serve every battle."""
    referee = referee_of(state)
    if referee.name not in _KNOWN:
        lore = (
            MenLore if referee.singly else ChainmailLore if isinstance(referee, Chainmail) else BookOfWarLore
        )
        _KNOWN[referee.name] = lore(referee)
    return _KNOWN[referee.name]
