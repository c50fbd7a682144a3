"""What a place is worth to a unit apart from any fighting. Each figure is a share of the unit's worth."""

import math
from collections.abc import Sequence
from statistics import fmean

from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.moves.search import BERTH
from board.bot.scoring.doctrine import Doctrine

SHUNNING = 0.1
"""What it will give to be a move further from an enemy that it can't hurt."""
WEARY = 0.8
"""The weariness at which it thinks of resting."""
ROOMY = 20.0
"""The inches from its own edge at which it has all the room that it wants."""
NEIGHBOURS, ELBOW_ROOM = 3, 3.0
"""It keeps out of the way of so many friends, and leaves them so many inches."""
FELLOWS, STRAY = 8, 10.0
"""It keeps near so many friends, and at so many inches from them pays the whole price of cohesion."""


def _is_in_front(other: PlacedUnit, piece: PlacedUnit) -> bool:
    """Whether a piece would run into another before it had gone `ELBOW_ROOM`."""
    dx, dy = other.cx - piece.x, other.cy - piece.y
    along = abs(other.fx * piece.fx + other.fy * piece.fy)
    across = abs(other.fx * piece.fy - other.fy * piece.fx)
    ahead, aside = dx * piece.fx + dy * piece.fy, abs(dy * piece.fx - dx * piece.fy)
    within = 0 < ahead < ELBOW_ROOM + other.half * across + other.depth / 2 * along
    return within and aside < piece.half + other.half * along + other.depth / 2 * across - 0.3


class PlaceScore:
    def __init__(
        self,
        position: RoughPosition,
        doctrine: Doctrine,
        piece: PlacedUnit,
        friends: Sequence[PlacedUnit],
        enemies: Sequence[PlacedUnit],
        threatened: bool,
    ) -> None:
        """The nearest come first. A unit that is `threatened` keeps its face to the enemy."""
        self.position, self.doctrine, self.piece = position, doctrine, piece
        self._friends, self._enemies = friends, enemies
        self._askew_weight = doctrine.askew if threatened else 0.0
        self._weariness = doctrine.rest if self._needs_rest() else 0.0
        marchers = [friend for friend in friends if not friend.force.routed]
        self._line = sum(map(self._distance, marchers)) / len(marchers) if marchers and enemies else None
        fellows = [marcher for marcher in marchers if not marcher.facts.range][:FELLOWS] or marchers
        self.middle = None
        """The centre of the friends that it keeps near; None if there are objectives to go for."""
        if fellows and doctrine.cohesion and enemies and not position.view.setup.objectives:
            self.middle = fmean(fellow.cx for fellow in fellows), fmean(fellow.cy for fellow in fellows)

    def share(self, place: PlacedUnit) -> float:
        share = -self.ahead(place) - self.cramped(place)
        if self._askew_weight:
            share -= self._askew_weight * self._askew(place)
        if self.doctrine.crowding:
            share -= self.doctrine.crowding * self._blockages(place)
        if self.middle:
            inches = math.hypot(place.cx - self.middle[0], place.cy - self.middle[1])
            share -= self.doctrine.cohesion * max(0.0, inches - 4 * place.half) / STRAY
        immune = place.facts.immune_enemies
        if immune and (fearsome := [enemy for enemy in self._enemies if enemy.id in immune]):
            share += SHUNNING * min(BERTH, *(self.position.link(enemy, place).turns for enemy in fearsome))
        return share if place is self.piece else share - self._weariness

    def ahead(self, place: PlacedUnit) -> float:
        """What it costs to be so far ahead of the line."""
        if self._line is None or not self.doctrine.line:
            return 0.0
        return self.doctrine.line * max(0.0, (self._line - self._distance(place)) / place.facts.move - 0.75)

    def cramped(self, place: PlacedUnit) -> float:
        """What it costs to have so little room behind it in which to rally."""
        if not self.doctrine.room or place.facts.range:
            return 0.0
        inches = self.position.grid.to_edge(place.cx, place.cy, *place.facts.home)
        return self.doctrine.room * max(0.0, 1 - inches / ROOMY)

    def _needs_rest(self) -> bool:
        """Whether marching on would bring it to a fight tired. Far from the enemy that does no harm."""
        piece, estimator = self.piece, self.position.estimator
        if not self._enemies or estimator.weariness(piece.facts.unit) < WEARY:
            return False
        enemy = self._enemies[0]
        return piece.clear_of(enemy) < 2 * max(piece.facts.move, enemy.facts.move) + estimator.reach

    def _askew(self, place: PlacedUnit) -> float:
        """From 0, if it faces one of the nearest enemies, to 2 if its back is to them all."""
        most = -1.0 if self._enemies else 1.0
        for enemy in self._enemies[:3]:
            dx, dy = enemy.cx - place.cx, enemy.cy - place.cy
            most = max(most, (dx * place.fx + dy * place.fy) / (math.hypot(dx, dy) or 1))
        return 1 - most

    def _blockages(self, place: PlacedUnit) -> int:
        """How many friends stand across its way, and across how many friends' ways it stands."""
        return sum(
            _is_in_front(friend, place) + _is_in_front(place, friend)
            for friend in self._friends[:NEIGHBOURS]
            if place.apart(friend) < place.half + friend.half + ELBOW_ROOM + place.depth
        )

    def _distance(self, place: PlacedUnit) -> float:
        return min([math.hypot(enemy.cx - place.x, enemy.cy - place.y) for enemy in self._enemies])
