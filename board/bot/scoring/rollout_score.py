"""The general's scoring: the captain's rules of thumb, weighed with how each move turns out in rollouts."""

from collections.abc import Sequence

from board.bot.model.rollout.run import RolloutStart, rollout_for
from board.bot.model.rollout.tactics import ZEAL
from board.bot.moves.options import MoveOption
from board.bot.scoring.score import MoveScorer

SAMPLES = 16
"""The rollouts of each option."""
NEAREST = 6
"""So many other units of each side take part."""
LIKELIEST, OTHERS = 8, 10
"""Besides standing and attacking, so many of the best-looking options are played out, and so many others."""


class RolloutScorer(MoveScorer):
    def rated(self, options: Sequence[MoveOption]) -> list[tuple[float, MoveOption]]:
        standing, *rest = super().rated(options)
        moves = sorted((scored for scored in rest if not scored[1].target), key=lambda scored: -scored[0])
        others = moves[LIKELIEST :: max(1, (len(moves) - LIKELIEST) // OTHERS)][:OTHERS]
        rated = [standing, *(scored for scored in rest if scored[1].target), *moves[:LIKELIEST], *others]
        position = self.position
        friends = [
            position.pieces[friend.piece.id] for friend in self.friends if not friend.piece.force.routed
        ]
        enemies = [enemy for enemy in self.enemies if not enemy.force.routed][: NEAREST + 1]
        rollout_type = rollout_for(position.referee.name)
        if not (rollout_type and enemies and self.doctrine.trust):
            return rated
        start = RolloutStart([position.pieces[standing[1].piece.id], *friends[:NEAREST]], enemies, self.plan)
        rollout = rollout_type(position, start, [option for _, option in rated], SAMPLES)
        return [
            (score + self.doctrine.trust * float(self.doctrine.zeal / ZEAL * won - lost), option)
            for (score, option), lost, won in zip(rated, *rollout.losses(), strict=True)
        ]
