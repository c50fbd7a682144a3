"""The strongest bot. It thinks of more moves than the captain, and plays out the enemy's reply to each."""

from board.bot.captain import Captain
from board.bot.foresight import Foresight
from board.engine.games import referee_of
from board.engine.state import State

WAITING = 3
"""The turns by which he outwaits the captain."""


class General(Captain):
    judge = Foresight
    thorough = True

    def weariness(self, view: State) -> int:
        """Unless he is losing, he leaves it to the enemy to lose patience first."""
        side = referee_of(view).acting(view)
        waits = view.points(side) >= view.points(side.other) and not view.setup.objectives
        return max(0, super().weariness(view) - WAITING * waits)
