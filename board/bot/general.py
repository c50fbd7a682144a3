"""The strongest bot. It thinks of more moves than the captain, and plays out the enemy's reply to each."""

from board.bot.captain import Captain
from board.bot.foresight import Foresight


class General(Captain):
    rank = "general"
    judge = Foresight
    thorough = True
