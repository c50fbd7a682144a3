"""The candidate moves of a single man, who turns for nothing and has no ranks to keep."""

import math
from collections.abc import Iterator, Sequence

from board.bot.model.estimator import Assault, Effort
from board.bot.model.ground_grid import BARRED
from board.bot.model.position import ARC, PlacedUnit
from board.bot.moves.options import CLEAR, MoveOption, MoveOptions, effort_of
from board.engine.formation import Loose
from board.table.block import Arc
from board.table.geometry import Point, Pose, along, bearing, direction, turn_between
from board.table.pace import ROADS

WIDE = 1.25
"""Inches that a man keeps from the side of an enemy whom he passes."""
SURELY = 0.2
"""Inches by which he comes nearer than he need to an enemy whom he attacks."""
OPPONENTS = 3
"""He looks for the best place from which to attack so many, the nearest."""


def quarry_among(man: PlacedUnit, enemies: Sequence[PlacedUnit]) -> PlacedUnit:
    """The one whom the referee would take him to be squaring up to."""

    def remoteness(enemy: PlacedUnit) -> float:
        turn = turn_between(man.pose.heading, bearing((man.cx, man.cy), (enemy.cx, enemy.cy)))
        return man.apart(enemy) + abs(turn) / Loose.DEGREES_TO_THE_INCH

    return min(enemies, key=remoteness)


class FigureMoves(MoveOptions):
    def all(self, enemies: Sequence[PlacedUnit], goals: Sequence[Point], thorough: bool) -> list[MoveOption]:
        attacks = [*self._attacks(enemies)]
        for enemy in list(dict.fromkeys(attack.target for attack in attacks if attack.target))[:OPPONENTS]:
            attacks += self._at_arms_length(enemy, enemies)
        return [self.standing, *attacks, *self._walks(enemies, goals, thorough)]

    def ways_round(self, goals: Sequence[Point]) -> list[MoveOption]:
        return list(self._walks((), goals[:1], thorough=True))

    def _at_arms_length(self, enemy: PlacedUnit, enemies: Sequence[PlacedUnit]) -> Iterator[MoveOption]:
        """From as far off as he can fight, where few others are drawn in: ahead, aside, and on the left."""
        piece, here, there = self.piece, (self.piece.cx, self.piece.cy), (enemy.cx, enemy.cy)
        inches = piece.depth / 2 + self.position.estimator.reach + min(enemy.half, enemy.depth / 2) - SURELY
        straight, left = bearing(there, here), enemy.pose.heading - ARC - 10
        angles = [straight, straight + ARC, straight - ARC]
        for angle in [*angles, left] if abs(turn_between(straight - ARC, left)) > 15 else angles:
            end = along(there, direction(angle), inches)
            if not self._is_free(*end) or any(self._is_passed(placed, here, end) for placed in enemies):
                continue
            crossing, way = self.position.grid.crossing(*here, *end), math.dist(here, end)
            ahead = abs(turn_between(piece.pose.heading, bearing(here, end))) < ARC
            charge = ahead and way < self.charge and all(kind in ROADS for (kind, _), _ in crossing)
            if way > 0.1 and (charge or self.facts.move_costs.cost(way, crossing) <= self.left):
                man = self._man_at(*end, there)
                if quarry_among(man, enemies) is enemy:
                    assault = Assault(piece.force, enemy.side_toward(*end), charge)
                    yield MoveOption(man, (), Effort.MORE, enemy, assault)

    def _is_passed(self, enemy: PlacedUnit, start: Point, end: Point) -> bool:
        """Whether a straight walk would be stopped by an enemy."""
        right, ahead = Pose(*start, bearing(start, end)).local((enemy.cx, enemy.cy))
        return 0 < ahead < math.dist(start, end) and abs(right) < self.piece.half + enemy.half + WIDE

    def _flank_attacks(self, enemy: PlacedUnit, facing: Arc) -> Iterator[MoveOption]:
        """Wide of the ground that he controls, and then just far enough past him."""
        piece, here, middle = (
            self.piece,
            (self.piece.cx, self.piece.cy),
            Pose(enemy.cx, enemy.cy, enemy.pose.heading),
        )
        (right, ahead), wide = middle.local(here), piece.half + enemy.half + WIDE
        for aside in math.copysign(wide, right), -math.copysign(wide, right):
            end = middle.at(aside, -wide - 0.3)
            corner = (piece.depth + enemy.depth) / 2
            via = middle.at(aside, corner) if ahead > corner and right / aside < 1 else None
            way = math.dist(here, via) + math.dist(via, end) if via else math.dist(here, end)
            cost = self.facts.move_costs.cost(way, self.position.grid.crossing(*here, *end))
            if cost <= self.left and self._is_free(*end):
                there = self._man_at(*end, middle.point)
                yield MoveOption(there, (), Effort.MORE, enemy, Assault(piece.force, Arc.REAR), via)
                return

    def _walks(
        self, enemies: Sequence[PlacedUnit], goals: Sequence[Point], thorough: bool
    ) -> Iterator[MoveOption]:
        piece, grid, move = self.piece, self.position.grid, self.facts.move
        if not (enemies or goals) or self.left <= 0:
            return
        here, watched = (piece.cx, piece.cy), (enemies[0].cx, enemies[0].cy) if enemies else goals[0]
        if abs(turn_between(piece.pose.heading, bearing(here, watched))) > ARC / 2:
            yield MoveOption(self._man_at(*here, watched), effort=effort_of(self.spent, move))
        main = bearing(here, goals[0] if goals else watched)
        ways = [(main, share) for share in (0.25, 0.49, 0.75, 1.0)] + [(main + 180, 0.49), (main + 180, 1.0)]
        ways += [
            (bearing(here, goal), min(1.0, (math.dist(here, goal) - 1) / self.left)) for goal in goals[1:]
        ]
        if thorough:
            ways += [(main + turn, share) for turn in (-60, 60) for share in (0.49, 1.0)]
        keep, size = self.position.estimator.reach + 0.2, piece.depth
        for heading, share in ways:
            (dx, dy), inches = direction(heading), self.left * share
            if heading == main and goals:
                inches = min(inches, math.dist(here, goals[0]))
            cost = self.facts.move_costs.cost(
                inches, grid.crossing(*here, here[0] + dx * inches, here[1] + dy * inches)
            )
            inches *= min(1.0, self.left * share / (cost or 1))
            x, y = here[0] + dx * inches, here[1] + dy * inches
            if inches > 0.5 and self._is_free(x, y):
                there = self._man_at(x, y, watched)
                near = (
                    enemy for enemy in self.position.enemies if there.apart(enemy) < keep + size + enemy.depth
                )
                if all(self.position.link(there, enemy).gap > keep for enemy in near):
                    yield MoveOption(there, effort=effort_of(self.spent + min(cost, self.left * share), move))

    def _is_free(self, x: float, y: float) -> bool:
        grid, size = self.position.grid, self.piece.depth
        inside = grid.holds(x - size, y - size) and grid.holds(x + size, y + size)
        if not inside or self.facts.move_costs.prices[grid.going_at(x, y, 0, 0)] >= BARRED:
            return False
        return all(
            math.hypot(other.cx - x, other.cy - y) > (size + other.depth) / 2 + CLEAR for other in self.others
        )

    def _man_at(self, x: float, y: float, watched: Point) -> PlacedUnit:
        pose = Pose(x, y, bearing((x, y), watched)).shifted(0, self.piece.depth / 2)
        return PlacedUnit(self.position, self.facts, pose)
