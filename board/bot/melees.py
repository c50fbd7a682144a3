"""Our side's melees: those on the table, and those that have been ordered."""

from collections.abc import Iterable
from typing import NamedTuple

from board.bot.doctrine import Doctrine
from board.bot.lore.common import Assault
from board.bot.options import Option
from board.bot.sketch import Piece, Sketch

Party = list[tuple[Piece, Assault]]
"""Those of ours who fight one enemy, the first comer first."""


class Trade(NamedTuple):
    gain: float = 0.0
    """In points."""
    won: float = 0.0
    """The share of the enemy that is destroyed."""
    lost: tuple[float, ...] = ()
    """The share of each of ours."""


class Melees:
    def __init__(self, sketch: Sketch, doctrine: Doctrine) -> None:
        self.sketch, self.doctrine = sketch, doctrine

    def trade(self, enemy: Piece, party: Party) -> Trade:
        if not party:
            return Trade()
        won, lost = self.sketch.lore.melee(tuple([assault for _, assault in party]), enemy.force)
        cost = sum([piece.worth * share for (piece, _), share in zip(party, lost, strict=True)])
        return Trade(self.doctrine.zeal * won * enemy.worth - cost, won, lost)

    def joining(self, enemy: Piece, party: Party, piece: Piece, assault: Assault) -> float:
        """The points gained by one more."""
        return self.trade(enemy, [*party, (piece, assault)]).gain - self.trade(enemy, party).gain

    def parties(self, options: Iterable[Option]) -> dict[str, Party]:
        """By the enemy that they fight."""
        sketch, found = self.sketch, dict[str, Party]()
        for option in options:
            if option.target and option.assault:
                found.setdefault(option.target.id, []).append((option.piece, option.assault))
                continue
            for name in sketch.foes.get(option.piece.id, ()):
                old = sketch.assault(option.piece, sketch.pieces[name], fresh=False)
                found.setdefault(name, []).insert(0, (option.piece, old))
        return found
