"""The general's judgement: the captain's rules of thumb, weighed with how each move turns out in playouts."""

from collections.abc import Sequence

from board.bot.judgement import Judgement
from board.bot.options import Option
from board.bot.playouts import playout_for
from board.bot.playouts.playout import Draft
from board.bot.playouts.tactics import ZEAL

SAMPLES = 16
"""The playouts of each option."""
NEAREST = 6
"""So many other units of each side take part."""
LIKELIEST, OTHERS = 8, 10
"""Besides standing and attacking, so many of the best-looking options are played out, and so many others."""


class Foresight(Judgement):
    def rated(self, options: Sequence[Option]) -> list[tuple[float, Option]]:
        standing, *rest = super().rated(options)
        moves = sorted((it for it in rest if not it[1].target), key=lambda it: -it[0])
        others = moves[LIKELIEST :: max(1, (len(moves) - LIKELIEST) // OTHERS)][:OTHERS]
        rated = [standing, *(it for it in rest if it[1].target), *moves[:LIKELIEST], *others]
        sketch = self.sketch
        friends = [sketch.pieces[it.piece.id] for it in self.friends if not it.piece.force.routed]
        enemies = [it for it in self.enemies if not it.force.routed][: NEAREST + 1]
        if not (enemies and self.doctrine.trust):
            return rated
        draft = Draft([sketch.pieces[standing[1].piece.id], *friends[:NEAREST]], enemies, self.plan)
        playout = playout_for(self.lore)(sketch, draft, [it for _, it in rated], SAMPLES)
        return [
            (score + self.doctrine.trust * float(self.doctrine.zeal / ZEAL * won - lost), option)
            for (score, option), lost, won in zip(rated, *playout.losses(), strict=True)
        ]
