"""Playing the next few turns out in the head: hundreds of rough battles at once, as arrays."""

from board.bot.model.estimator import Estimator
from board.bot.model.rollout.run import Rollout
from board.games.book_of_war.estimator import BookOfWarEstimator
from board.games.book_of_war.rollout import BookOfWarRollout
from board.games.chainmail.man.estimator import ManEstimator
from board.games.chainmail.rollout import ManRollout, MassRollout


def rollout_for(estimator: Estimator) -> type[Rollout]:
    if isinstance(estimator, BookOfWarEstimator):
        return BookOfWarRollout
    return ManRollout if isinstance(estimator, ManEstimator) else MassRollout
