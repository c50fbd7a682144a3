"""Our side's melees: those on the table, and those that have been ordered."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from board.bot.model.estimator import Assault, ExpectedFate, Front, Melee
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.moves.options import MoveOption
from board.bot.scoring.doctrine import Doctrine
from board.table.block import Arc

Party = list[tuple[PlacedUnit, Assault]]
"""Those of ours who fight one enemy, the first comer first."""


class Trade(NamedTuple):
    gain: float = 0.0
    """In points."""
    won: float = 0.0
    """The share of the enemy that is destroyed."""
    lost: tuple[float, ...] = ()
    """The share of each of ours."""


class _Attack(NamedTuple):
    attacker: PlacedUnit
    defender: PlacedUnit
    arc: Arc
    charge: bool = False
    fresh: bool = True
    inches: float = 0.0
    pursues: bool = False


def _linked(attacks: Iterable[_Attack]) -> list[list[_Attack]]:
    """The separate melees that some attacks make."""
    melees: list[tuple[set[str], list[_Attack]]] = []
    for attack in attacks:
        names, linked = {attack.attacker.id, attack.defender.id}, list[_Attack]()
        for melee in [melee for melee in melees if not names.isdisjoint(melee[0])]:
            melees.remove(melee)
            names, linked = names | melee[0], linked + melee[1]
        melees.append((names, [*linked, attack]))
    return [linked for _, linked in melees]


class Melees:
    def __init__(self, position: RoughPosition, doctrine: Doctrine) -> None:
        self.position, self.doctrine = position, doctrine

    def outcome(self, options: Sequence[MoveOption]) -> float:
        """The points gained in all the melees that some units are in, if each does as its option says."""
        zeal, side = self.doctrine.zeal, self.position.side
        return sum(
            piece.worth * fate.share * (-1 if piece.facts.unit.side is side else zeal)
            for piece, fate in self.fates(options)
        )

    def fates(self, options: Sequence[MoveOption], rounds: int = 0) -> list[tuple[PlacedUnit, ExpectedFate]]:
        """What becomes of everyone in those melees.

        A melee takes in every enemy that an attack touches, and any that would join in.
        """
        attacks = [attack for option in options for attack in self._attacks(option)]
        attacked = {attack.defender.id for attack in attacks}
        for option in options:
            if option.target and option.assault and option.assault.fresh:
                for enemy in self.position.joiners(option.place, option.target):
                    if enemy.id not in attacked:
                        attacked.add(enemy.id)
                        arc = option.place.side_toward(enemy.x, enemy.y)
                        attacks.append(_Attack(enemy, option.piece, arc))
        return [found for linked in _linked(attacks) for found in self._fought(linked, rounds)]

    def added(self, others: Sequence[MoveOption], option: MoveOption) -> float:
        """The points gained by one more attack."""
        fighting = [other for other in others if other.target or other.piece.id in self.position.foes]
        return self.outcome([*fighting, option]) - self.outcome(fighting)

    def _attacks(self, option: MoveOption) -> list[_Attack]:
        position, piece, target, assault = self.position, option.piece, option.target, option.assault
        if not (target and assault and assault.fresh):
            foes = (position.pieces[name] for name in position.foes.get(piece.id, ()))
            return [_Attack(piece, foe, position.link(piece, foe).arc, fresh=False) for foe in foes]
        end, inches = option.place, assault.touching * piece.force.kind.width
        seam = [
            _Attack(piece, enemy, enemy.side_toward(end.cx, end.cy), assault.charge, inches=shared)
            for enemy, shared in position.touched(end)
            if enemy.id != target.id
        ]
        pursues = (
            assault.charge and piece.facts.charge - position.link(piece, target).gap > target.facts.flight
        )
        return [_Attack(piece, target, assault.arc, assault.charge, True, inches, pursues), *seam]

    def _fought(self, attacks: Sequence[_Attack], rounds: int) -> Iterable[tuple[PlacedUnit, ExpectedFate]]:
        met = {piece.id: piece for attack in attacks for piece in attack[:2]}.values()
        own = [piece for piece in met if piece.facts.unit.side is self.position.side]
        pieces = [*own, *(piece for piece in met if piece not in own)]
        number = {piece.id: at for at, piece in enumerate(pieces)}
        fronts = tuple(
            Front(number[attack.attacker.id], number[attack.defender.id], *attack[2:]) for attack in attacks
        )
        melee = Melee(tuple(piece.force for piece in pieces), len(own), fronts, rounds)
        return zip(pieces, self.position.estimator.combat(melee), strict=True)

    def trade(self, enemy: PlacedUnit, party: Party) -> Trade:
        """Against one enemy alone."""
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
