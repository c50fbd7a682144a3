"""What the bots know of each game: how its fights and volleys are likely to go."""

from board.bot.model.estimator import Estimator
from board.engine.games import referee_of
from board.engine.state import State
from board.games.book_of_war.estimator import BookOfWarEstimator
from board.games.chainmail.man.estimator import ManEstimator
from board.games.chainmail.mass.estimator import MassEstimator
from board.games.chainmail.referee import ChainmailReferee

_KNOWN: dict[str, Estimator] = {}


def estimator_of(state: State) -> Estimator:
    """One for each game, so that the odds that it has worked out serve every battle."""
    referee = referee_of(state)
    if referee.name not in _KNOWN:
        estimator = (
            ManEstimator
            if referee.singly
            else MassEstimator
            if isinstance(referee, ChainmailReferee)
            else BookOfWarEstimator
        )
        _KNOWN[referee.name] = estimator(referee)
    return _KNOWN[referee.name]
