"""Our side's melees: those on the table, and those that have been ordered."""

from collections.abc import Iterable
from typing import NamedTuple

from board.bot.model.estimator import Assault
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.moves.options import MoveOption
from board.bot.scoring.doctrine import Doctrine

Party = list[tuple[PlacedUnit, Assault]]
"""Those of ours who fight one enemy, the first comer first."""


class Trade(NamedTuple):
    gain: float = 0.0
    """In points."""
    won: float = 0.0
    """The share of the enemy that is destroyed."""
    lost: tuple[float, ...] = ()
    """The share of each of ours."""


class Melees:
    def __init__(self, position: RoughPosition, doctrine: Doctrine) -> None:
        self.position, self.doctrine = position, doctrine

    def trade(self, enemy: PlacedUnit, party: Party) -> Trade:
        if not party:
            return Trade()
        won, lost = self.position.estimator.melee(tuple([assault for _, assault in party]), enemy.force)
        cost = sum([piece.worth * share for (piece, _), share in zip(party, lost, strict=True)])
        return Trade(self.doctrine.zeal * won * enemy.worth - cost, won, lost)

    def joining(self, enemy: PlacedUnit, party: Party, piece: PlacedUnit, assault: Assault) -> float:
        """The points gained by one more."""
        return self.trade(enemy, [*party, (piece, assault)]).gain - self.trade(enemy, party).gain

    def parties(self, options: Iterable[MoveOption]) -> dict[str, Party]:
        """By the enemy that they fight."""
        position, found = self.position, dict[str, Party]()
        for option in options:
            if option.target and option.assault:
                found.setdefault(option.target.id, []).append((option.piece, option.assault))
                continue
            for name in position.foes.get(option.piece.id, ()):
                old = position.assault(option.piece, position.pieces[name], fresh=False)
                found.setdefault(name, []).insert(0, (option.piece, old))
        return found
