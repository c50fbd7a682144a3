"""The rough geometry of each formation: how far a unit must go, and turn, to fight or shoot an enemy."""

import math
from collections.abc import Sequence

from board.bot.model.position import LEFT, RIGHT, PlacedUnit, Reach, RoughPosition
from board.table.block import Arc
from board.table.geometry import Point, Pose, bearing

FULL_ARC_MARGIN = 12
"""A target this many degrees inside the arc of fire can be shot at by the whole front."""
FLUSH = 0.02
"""Edges that are so few inches apart are touching, and so few inches of them are no contact."""


class RanksPosition(RoughPosition):
    """Blocks, which measure from their fronts and pay to wheel."""

    def hindered(self, piece: PlacedUnit, enemy: PlacedUnit, others: Sequence[PlacedUnit]) -> bool:
        return self.in_the_way(piece, enemy, others, piece.half / 2) or self.shut_off(
            piece, enemy.cx, enemy.cy
        )

    def touched(self, end: PlacedUnit) -> list[tuple[PlacedUnit, float]]:
        found = []
        for enemy in self.enemies:
            dx, dy = enemy.cx - end.x, enemy.cy - end.y
            along, across = (
                abs(enemy.fx * end.fx + enemy.fy * end.fy),
                abs(enemy.fx * end.fy - enemy.fy * end.fx),
            )
            if abs(dx * end.fx + dy * end.fy - enemy.depth / 2 * along - enemy.half * across) <= FLUSH:
                right, half = dy * end.fx - dx * end.fy, enemy.half * along + enemy.depth / 2 * across
                inches = min(end.half, right + half) - max(-end.half, right - half)
                if inches > FLUSH:
                    found.append((enemy, inches))
        return found

    def can_be_shot(self, enemy: PlacedUnit) -> bool:
        return True

    def _origin(self, piece: PlacedUnit) -> Point:
        return piece.x, piece.y

    def _approach(
        self,
        link: Reach,
        piece: PlacedUnit,
        enemy: PlacedUnit,
        x: float,
        y: float,
        aside: float,
        ahead: float,
    ) -> tuple[float, float, float]:
        aside = aside - piece.half if aside > piece.half else 0.0
        link.gap = math.hypot(aside, ahead)
        link.wheel = math.degrees(math.atan2(aside, ahead))
        turning = piece.facts.turn_cost(link.wheel, 2 * piece.half) if link.wheel else 0.0
        dx, dy = enemy.cx - piece.x, enemy.cy - piece.y
        aside = abs(dy * piece.fx - dx * piece.fy) - abs(piece.half - enemy.half) - 0.75
        wheel = math.degrees(math.atan2(aside if aside > 0 else 0.0, dx * piece.fx + dy * piece.fy))
        squarely = piece.facts.turn_cost(wheel, 2 * piece.half) if wheel > link.wheel else turning
        return link.gap, turning, squarely

    def _firing(self, link: Reach, piece: PlacedUnit) -> tuple[float, float, float]:
        second_rank = piece.force.kind.depth + 0.2
        beyond = link.wheel - link.arc_of_fire + FULL_ARC_MARGIN
        turning = piece.facts.turn_cost(max(0.0, beyond), 2 * piece.half)
        return link.gap + second_rank, turning, 1.0 if beyond < 0 else 0.5

    def _attacking_pose(self, piece: PlacedUnit, enemy: PlacedUnit) -> Pose:
        face = enemy.facts.unit.block.at(enemy.pose).frame.facing(enemy.side_toward(piece.x, piece.y))
        most = face.width / 3
        right = face.pose.local((piece.x, piece.y))[0]
        return face.pose.shifted(max(-most, min(most, right)), 0, 180)

    def _duel_arc(self, arc: Arc) -> Arc:
        return LEFT if arc is RIGHT else arc


class LoosePosition(RoughPosition):
    """Single men, who measure from their centres, turn for nothing and walk round what is in the way."""

    def hindered(self, piece: PlacedUnit, enemy: PlacedUnit, others: Sequence[PlacedUnit]) -> bool:
        return False

    def can_be_shot(self, enemy: PlacedUnit) -> bool:
        """A man who is ganging up on another is free to be fought, but is in melee."""
        return not self.view.foes(enemy.facts.unit)

    def _origin(self, piece: PlacedUnit) -> Point:
        return piece.cx, piece.cy

    def _approach(
        self,
        link: Reach,
        piece: PlacedUnit,
        enemy: PlacedUnit,
        x: float,
        y: float,
        aside: float,
        ahead: float,
    ) -> tuple[float, float, float]:
        link.gap = max(0.0, math.hypot(x - piece.cx, y - piece.cy) - piece.half)
        link.wheel = math.degrees(math.atan2(aside, ahead))
        return max(0.0, link.gap - self.estimator.reach), 0.0, 0.0

    def _firing(self, link: Reach, piece: PlacedUnit) -> tuple[float, float, float]:
        return link.gap, 0.0, 1.0

    def _attacking_pose(self, piece: PlacedUnit, enemy: PlacedUnit) -> Pose:
        heading = bearing((piece.cx, piece.cy), (enemy.cx, enemy.cy))
        return Pose(enemy.cx, enemy.cy, heading).shifted(0, -1 - enemy.half)

    def _duel_arc(self, arc: Arc) -> Arc:
        return arc
