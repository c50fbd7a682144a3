"""What a unit can count on from its friends: to join its attack, hold other enemies off, or strike back."""

from collections.abc import Container, Sequence

from board.bot.model.estimator import Effort
from board.bot.model.position import PlacedUnit
from board.bot.moves.options import MoveOption
from board.bot.scoring.melees import Melees

SUPPORTERS = 2
"""An attack is priced with so many friends who could still join it, and so many who could hold others."""
RELIED_ON = 0.9
"""The chance that they will."""
COVERED = 0.7
"""What a free friend's worth counts for in making an enemy think twice about a charge."""
AT_HAND = 0.7
"""The share of its move within which it does."""


def _fights_by_hand(piece: PlacedUnit) -> bool:
    return piece.force.kind.fights and not (piece.force.routed or piece.facts.range)


class Support:
    def __init__(
        self,
        melees: Melees,
        friends: Sequence[MoveOption],
        moved: Container[str],
        free_enemies: Sequence[PlacedUnit],
        standing: Sequence[PlacedUnit],
    ) -> None:
        """Each of the `friends` is doing as its option says. `standing` are all who may be in the way."""
        self.melees, self.position, self._standing = melees, melees.position, standing
        foes = self.position.foes
        self._fighting = [friend for friend in friends if friend.target or friend.piece.id in foes]
        self._free = [
            friend.place
            for friend in friends
            if _fights_by_hand(friend.piece) and not (friend.target or friend.piece.id in foes)
        ]
        self._unmoved = [friend for friend in self._free if friend.id not in moved]
        self._joiners = [enemy for enemy in free_enemies if _fights_by_hand(enemy)]
        self._held: dict[str, dict[str, str]] = {}

    def cover(self, place: PlacedUnit) -> float:
        """The points of those who are near enough to a place to strike back at its attackers."""
        return COVERED * sum(
            [
                friend.worth
                for friend in self._free
                if friend.apart(place) < AT_HAND * friend.facts.move + place.half
            ]
        )

    def held(self, target: PlacedUnit) -> dict[str, str]:
        """For each friend yet to move who could keep an enemy out of a melee with the target: that enemy."""
        if target.id not in self._held:
            held = self._held[target.id] = {}
            near = [
                enemy
                for enemy in self._joiners
                if self._unmoved and enemy is not target and enemy.clear_of(target) < enemy.facts.move
            ]
            for enemy in sorted(near, key=target.apart)[:SUPPORTERS]:
                spare = [friend for friend in self._unmoved if friend.id not in held]
                friend = min(spare, key=enemy.apart, default=None)
                if friend and self.position.link(friend, enemy).turns <= 1:
                    held[friend.id] = enemy.id
        return self._held[target.id]

    def gain(self, attack: MoveOption, target: PlacedUnit, alone: float) -> float:
        """What an attack gains beyond what it would `alone`, by the friends yet to move who can join it."""
        position, held, joining = self.position, self.held(target), list[MoveOption]()
        spare = [friend for friend in self._unmoved if friend.id not in held]
        for friend in sorted(spare, key=target.apart)[:SUPPORTERS]:
            able = position.link(friend, target).surely <= 1 and target.id not in friend.facts.immune_enemies
            if able and not position.hindered(friend, target, [*self._standing, attack.place]):
                assault, end = position.assault(friend, target), position.closed(friend, target)
                joining.append(MoveOption(friend, (), Effort.MORE, target, assault, end=end))
        if not joining:
            return 0.0
        outcome = self.melees.outcome
        together = outcome([*self._fighting, attack, *joining]) - outcome(self._fighting)
        return RELIED_ON * max(0.0, together - alone)
