"""The strongest bot. It thinks of more moves than the captain, and plays out the enemy's reply to each."""

from board.bot.players.captain import Captain
from board.bot.scoring.rollout_score import RolloutScorer


class General(Captain):
    rank = "general"
    scorer_type = RolloutScorer
    thorough = True
