"""The general's judgement: the captain's rules of thumb, weighed with how each move turns out in playouts."""

from collections.abc import Sequence

from board.bot.judgement import Judgement, Mood
from board.bot.options import Option
from board.bot.playouts import playout_for
from board.bot.playouts.playout import Draft
from board.bot.sketch import Sketch
from board.bot.temper import EAGER
from board.engine.state import State

SAMPLES = 16
"""The playouts of each option."""
TRUST = 0.65
"""Their weight, against the rules of thumb."""
WARINESS = 0.6
"""The playouts show the danger of coming on, so the rules of thumb need fear it less."""
NEAREST = 6
"""So many other units of each side take part."""
LIKELIEST, OTHERS = 8, 10
"""Besides standing and attacking, so many of the best-looking options are played out, and so many others."""


class Foresight(Judgement):
    def __init__(self, sketch: Sketch, view: State, mood: Mood) -> None:
        super().__init__(sketch, view, mood._replace(wariness=mood.wariness * WARINESS, eagerness=EAGER))

    def rated(self, options: Sequence[Option]) -> list[tuple[float, Option]]:
        standing, *rest = super().rated(options)
        moves = sorted((it for it in rest if not it[1].target), key=lambda it: -it[0])
        others = moves[LIKELIEST :: max(1, (len(moves) - LIKELIEST) // OTHERS)][:OTHERS]
        rated = [standing, *(it for it in rest if it[1].target), *moves[:LIKELIEST], *others]
        sketch = self.sketch
        friends = [sketch.pieces[it.piece.id] for it in self.friends if not it.piece.force.routed]
        enemies = [it for it in self.enemies if not it.force.routed][: NEAREST + 1]
        if not enemies:
            return rated
        draft = Draft([sketch.pieces[standing[1].piece.id], *friends[:NEAREST]], enemies, self.plan)
        playout = playout_for(self.lore)(sketch, draft, [it for _, it in rated], SAMPLES)
        return [
            (score + TRUST / (1 - TRUST) * float(self.mood.zeal / Mood().zeal * won - lost), option)
            for (score, option), lost, won in zip(rated, *playout.losses(), strict=True)
        ]
