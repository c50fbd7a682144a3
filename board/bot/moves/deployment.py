"""Setting up: the line is shuffled so that each unit faces the enemies and the ground that suit it."""

import math
from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from board.bot.doctrine import Doctrine
from board.bot.model.estimator import Force, estimator_of
from board.bot.model.ground_grid import LEVEL, MoveCosts, grid_of
from board.bot.moves.frontage import best_frontage, matchup
from board.bot.moves.missions import importance
from board.bot.player import Decision
from board.engine.door import why_not
from board.engine.games import referee_of
from board.engine.orders import Place, Spot
from board.engine.state import State, Unit
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.zones import home_of, zone_of

ACROSS = 7.0
"""An enemy so many inches further to the side is a third as likely to be met."""
AHEAD = 13.0
"""The inches of ground in front of a unit that count."""
SHIFT = 5.0
"""The inches by which a line is tried to each side of the middle, besides out on a wing."""
WADING = 0.3
"""The share of its worth that it costs a unit to set up with an end, or its middle, in water."""
SAFELY = 0.5
"""Inches to spare."""
LONGEST = 10
"""Only so many units in the middle of a line change places."""


class _Placed:
    """A unit on some frontage."""

    def __init__(self, view: State, unit: Unit, files: int = 0) -> None:
        estimator, referee, block = (
            estimator_of(view),
            referee_of(view),
            unit.block.formed(files or unit.block.files),
        )
        self.unit, self.pose, self.half, self.depth = unit, block.pose, block.width / 2, block.depth
        self.force: Force = estimator.force(view, unit)._replace(files=block.files)
        self.worth, self.range = estimator.worth(self.force) * importance(view, unit), self.force.kind.range
        pace = referee.pace(view, unit)
        self.costs = MoveCosts.of(pace, referee.field(view, unit).barred, grid_of(view.setup.terrain).kinds)
        self.speed, self.dash = (
            inches / self.costs.prices[LEVEL] for inches in (pace.left, estimator.next_charge(view, unit))
        )


class _Armies(NamedTuple):
    view: State
    side: Side
    own: list[_Placed]
    enemies: list[_Placed]


def _reformed(armies: _Armies, doctrine: Doctrine, piece: _Placed) -> _Placed:
    estimator, force = estimator_of(armies.view), piece.force
    enemies = [enemy.force for enemy in armies.enemies[:LONGEST]]
    files = estimator.marching_files(force) or best_frontage(estimator, force, enemies, doctrine.forming)
    files = files if piece.range else max(1, round(files * doctrine.narrowing))
    return piece if files == force.files else _Placed(armies.view, piece.unit, files)


class _Line:
    def __init__(self, armies: _Armies, doctrine: Doctrine, forming: bool, whole: bool = False) -> None:
        """It takes in the `whole` army, or only the units that are in front."""
        self.armies, self.doctrine, view = armies, doctrine, armies.view
        self.estimator, self.grid = estimator_of(view), grid_of(view.setup.terrain)
        self.origin = Pose(0, 0, (home_of(view.setup.terrain, armies.side) + 180) % 360)
        self.ends, (self.back, _) = self._zone(view, armies.side)
        places = {piece: self.origin.local(piece.pose.point) for piece in (*armies.own, *armies.enemies)}
        self.front = max(places[placed][1] for placed in armies.own)
        row = [placed for placed in armies.own if whole or places[placed][1] > self.front - 0.01]
        row.sort(key=lambda other: places[other][0])
        self.row = [_reformed(armies, doctrine, placed) for placed in row] if forming else row
        self.middle = (self.ends[0] + self.ends[1]) / 2
        self.enemies = [(enemy, places[enemy][0]) for enemy in armies.enemies]
        self._matchup = cache(partial(matchup, self.estimator))
        army_worth = sum(placed.worth * (-1 if placed.range else 1) for placed in armies.own)
        self._aloof = 0.0 if view.setup.objectives else doctrine.aloof * army_worth
        self._worths: dict[tuple[_Placed, int], float] = {}

    def _zone(self, view: State, side: Side) -> tuple[list[float], list[float]]:
        """How far to the right its two ends are, and how far ahead its near and far edges."""
        left, top, right, bottom = zone_of(view.setup.terrain, side).bounds
        rights, aheads = zip(self.origin.local((left, top)), self.origin.local((right, bottom)), strict=True)
        return sorted(rights), sorted(aheads)

    def setback(self, view: State) -> float:
        """The inches behind the front of the zone at which the enemy's first move can't reach it."""
        armies, estimator = self.armies, self.estimator
        if estimator.alternates and view.clock.first is armies.side and view.setup.objectives:
            return 0.0
        between = self._zone(view, armies.side.other)[1][0] - self.front
        reaches = [
            max(enemy.speed, enemy.dash) + enemy.force.kind.reach + estimator.reach
            for enemy in armies.enemies
        ]
        if estimator.alternates:
            reaches += [enemy.range + enemy.speed / 2 for enemy in armies.enemies if enemy.range]
        room = self.front - self.back - min(placed.depth for placed in armies.own)
        safe = max([0.0, *(inches for reach in reaches if (inches := reach + SAFELY - between) <= room)])
        return (0.0, safe, safe if view.setup.objectives else room)[round(self.doctrine.setback)]

    def packed(self, row: Sequence[_Placed], shift: float) -> list[float]:
        """How far to the right each unit's middle is."""
        length, room = sum(2 * placed.half for placed in row), self.ends[1] - self.ends[0]
        gap = min(self.doctrine.spacing, (room - length) / len(row))
        length += gap * (len(row) - 1)
        start = max(self.ends[0], min(self.ends[1] - length, self.middle + shift - length / 2))
        rights = []
        for piece in row:
            rights.append(start + piece.half)
            start += 2 * piece.half + gap
        return rights

    def closed_up(self) -> list[tuple[_Placed, Pose]]:
        """Single men shoulder to shoulder, and two deep unless they shoot or ride."""
        files: list[list[_Placed]] = []
        for man in sorted(self.armies.own, key=lambda placed: self.origin.local(placed.pose.point)[0]):
            file = [*files[-1], man] if files else []
            if len(file) == 2 and all(
                placed.depth <= 2 * placed.half and not placed.range for placed in file
            ):
                files[-1] = file
            else:
                files.append([man])
        row = [file[0] for file in files]

        def footing(shift: float) -> float:
            rights = self.packed(row, shift)
            return sum(map(self._ground, row, rights)) + self._aloofness(rights)

        shift = max(self.shifts(), key=footing)
        return [
            (man, self.origin.shifted(right, self.front - rank * (file[0].depth + self.doctrine.spacing)))
            for file, right in zip(files, self.packed(row, shift), strict=True)
            for rank, man in enumerate(file)
        ]

    def worth(self, row: Sequence[_Placed], shift: float) -> float:
        rights = self.packed(row, shift)
        places = [(piece, round(right / 2)) for piece, right in zip(row, rights, strict=True)]
        for piece, square in places:
            if (piece, square) not in self._worths:
                right = 2 * square
                self._worths[piece, square] = self._facing(piece, right) + self._ground(piece, right)
        return sum(self._worths[place] for place in places) + self._aloofness(rights)

    def shifts(self) -> list[float]:
        """The inches to the right of the middle at which a line is tried."""
        most = min(self.doctrine.wing, (self.ends[1] - self.ends[0]) / 2)
        wings = [-most, most, -0.7 * most, 0.7 * most] if most > SHIFT else []
        wet = any(piece.costs.fees.keys() & self.grid.kinds for piece in self.row)
        return [0.0, -SHIFT, SHIFT, *wings, *((-2 * SHIFT, 2 * SHIFT, -3 * SHIFT, 3 * SHIFT) if wet else ())]

    def _aloofness(self, rights: Sequence[float]) -> float:
        """An enemy who must come a long way to the side arrives piecemeal."""
        if not self._aloof:
            return 0.0
        apart = abs(fmean(rights) - fmean([right for _, right in self.enemies] or [self.middle]))
        return self._aloof * apart / 12

    def _facing(self, piece: _Placed, right: float) -> float:
        weights = [(math.exp(-abs(right - theirs) / ACROSS), enemy) for enemy, theirs in self.enemies]
        total = sum(weight for weight, _ in weights) + 0.2
        return sum(weight * self._matchup(piece.force, enemy.force) for weight, enemy in weights) / total

    def _ground(self, piece: _Placed, right: float) -> float:
        """Shooters want a clear field, and the rest a way forward."""
        grid, (x, y) = self.grid, self.origin.at(right, self.front - 0.1)
        underfoot = (self.origin.at(right + aside * piece.half, self.front - 0.1) for aside in (-1, 0, 1))
        costs = piece.costs
        kinds = [grid.ground_at(*place) for place in underfoot]
        worth = -WADING * sum(kind in costs.fees or kind in costs.barred for kind in kinds)
        for aside in -0.4, 0.0, 0.4:
            ahead = self.origin.at(right + aside * AHEAD, self.front + AHEAD)
            if piece.range:
                worth -= 0.25 * grid.hides(self.estimator.sight, (x, y), ahead)
            else:
                crossing = grid.crossing(x, y, *ahead)
                worth -= 0.08 * min(2.0, piece.costs.cost(AHEAD, crossing) / AHEAD - 1) * (2 - 2 * abs(aside))
        return worth * piece.worth

    def shuffled(self, shift: float) -> list[_Placed]:
        row, spare = list(self.row), max(0, len(self.row) - LONGEST) // 2
        most, better = self.worth(row, shift), True
        while better:
            better = False
            for one, other in combinations(range(spare, len(row) - spare), 2):
                tried = list(row)
                tried[one], tried[other] = row[other], row[one]
                if (worth := self.worth(tried, shift)) > most + 0.01:
                    row, most, better = tried, worth, True
        return row


def _in_ranks(armies: _Armies, doctrine: Doctrine) -> Decision | None:
    """The best line that fits. New frontages are taken if there is room for them."""
    why = "Each unit is set opposite the enemies and the ground that suit it best"
    for forming, whole in (True, True), (True, False), (False, False):
        line = _Line(armies, doctrine, forming, whole)
        if sum(2 * piece.half for piece in line.row) > line.ends[1] - line.ends[0]:
            continue
        rows = [(line.shuffled(shift), shift) for shift in line.shifts()]
        for row, shift in sorted(rows, key=lambda tried: -line.worth(*tried)):
            poses = [line.origin.shifted(right, line.front) for right in line.packed(row, shift)]
            if decision := _placed(line, list(zip(row, poses, strict=True)), why):
                return decision
    return None


def _loose(armies: _Armies, doctrine: Doctrine) -> Decision | None:
    """Single men close up if there is room, and otherwise keep their groups."""
    line, why = _Line(armies, doctrine, forming=False), "The men are set close together"
    as_they_stand = [(man, man.pose) for man in armies.own]
    return _placed(line, line.closed_up(), why) or _placed(line, as_they_stand, why)


def _placed(line: _Line, places: Sequence[tuple[_Placed, Pose]], why: str) -> Decision | None:
    """The order to stand in these places, set back from the enemy if possible; None if it is refused."""
    view = line.armies.view
    for setback in dict.fromkeys((line.setback(view), 0.0)):
        spots = []
        for piece, pose in places:
            room = line.origin.local(pose.point)[1] - piece.depth - line.back
            spots.append(
                Spot(piece.unit.id, pose.shifted(0, -max(0.0, min(setback, room))), piece.force.files)
            )
        order = Place(tuple(spots))
        if not why_not(view, order):
            return Decision(order, f"{why}, well back from the enemy's first move" if setback else why)
    return None


def deployment(view: State, doctrine: Doctrine) -> Decision | None:
    """The order to set up the side that is acting; None to leave it as the referee has placed it."""
    referee = referee_of(view)
    side = referee.acting(view)
    own, enemies = ([_Placed(view, unit) for unit in view.army(each)] for each in (side, side.other))
    return (
        (_in_ranks if referee.formation.has_ranks else _loose)(_Armies(view, side, own, enemies), doctrine)
        if own
        else None
    )
