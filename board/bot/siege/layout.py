"""A castle as a bot sees it: the wards that its walls part, the ways between them, and the prize."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import shapely

from board.engine.siege.walls import castle_of
from board.engine.state import Objective, State, Unit, once_a_position
from board.engine.victory import places_to_hold
from board.table.castle.castle import Castle
from board.table.castle.structure import Structure, WallFace
from board.table.geometry import Point, Pose, gap
from board.table.polygons import polygons_of

CLEARANCE = 0.45
"""Half the inches of the narrowest gap that joins two wards."""
SPACING = 1.0
"""Inches between the places along a wall that are considered."""
OUTWORK = 5.0
"""A way to the prize that has so many inches outside the bailey begins beyond its walls."""
THROWN = 6.0
"""The longest range of a weapon that is thrown."""
PRIZE_RADIUS = 3.0


class WardWall(NamedTuple):
    """A standing structure, as it is met from one ward."""

    face: WallFace
    beyond: int | None
    """The ward on its other side; None for a tower."""


class CastleLayout:
    """A ward is a stretch of ground from all of which the rest can be reached on foot."""

    def __init__(self, castle: Castle, width: float, height: float) -> None:
        self.castle, self._table = castle, shapely.box(0, 0, width, height)
        structures = castle.structures.values()
        abatis = [castle.abatis_of(structure) for structure in structures if structure.has_abatis]
        ground = self._table - shapely.union_all([castle.masonry, *abatis])
        self._wards = list(polygons_of(ground.buffer(-CLEARANCE, join_style="mitre")))
        self.gaps = [structure for structure in structures if not structure.stands]
        """The breaches, blocked or not, and the open gates."""
        self.barriers = lru_cache(maxsize=None)(self._barriers)

    def ward_at(self, point: Point) -> int:
        place = shapely.Point(point)
        return min(range(len(self._wards)), key=lambda ward: self._wards[ward].distance(place), default=0)

    def _is_on_table(self, point: Point) -> bool:
        return bool(shapely.contains_xy(self._table, *point))

    def _barriers(self, ward: int) -> list[WardWall]:
        found = []
        for structure in (each for each in self.castle.structures.values() if each.stands):
            for face in self.castle.faces(structure):
                before = face.pose.at(0, 1)
                if face.length > 2 and self._is_on_table(before) and self.ward_at(before) == ward:
                    depth = -2 * face.pose.local(structure.centre)[1]
                    behind = face.pose.at(0, -depth - 1)
                    through = structure.level < 2 and self._is_on_table(behind)
                    found.append(WardWall(face, self.ward_at(behind) if through else None))
        return found

    def spots(self, face: WallFace, width: float) -> Iterator[Pose]:
        """Places against a face, looking at it, where a front of some width meets nothing but rampart."""
        steps = int(face.length / 2 / SPACING)
        for step in range(-steps, steps + 1):
            spot = face.pose.shifted(step * SPACING, 0, 180)
            ends = -width / 2 - 0.2, width / 2 + 0.2
            level = self.castle.level_at
            if all(level(spot.at(end, 0.1)) == 1 and not level(spot.at(end, -0.5)) for end in ends):
                yield spot

    def threshold(self, gap_in_wall: Structure, start: Point) -> Pose:
        """The middle of a breach's or a gate's edge that is nearest a point, looking through it."""
        middle = Pose(*gap_in_wall.centre, gap_in_wall.heading)
        middle = middle.shifted(0, 0, 180) if middle.local(start)[1] > 0 else middle
        return middle.shifted(0, min(middle.local(corner)[1] for corner in gap_in_wall.outline))

    def way_in(self, gap_in_wall: Structure, prize: Point) -> Pose:
        """The threshold on the side away from the prize."""
        inner = self.threshold(gap_in_wall, prize)
        return self.threshold(gap_in_wall, inner.at(0, 1e3))


@lru_cache(maxsize=4)
def _layout(castle: Castle, width: float, height: float) -> CastleLayout:
    return CastleLayout(castle, width, height)


def layout_of(view: State) -> CastleLayout:
    return _layout(castle_of(view), view.survey.width, view.survey.height)


@once_a_position
def prize_of(view: State) -> Objective:
    """The place that the attacker is to hold; or, if the scenario names none, where the garrison is."""
    attacker = view.setup.siege.holder.other
    if named := next((place for place in places_to_hold(view) if place.side is attacker), None):
        return named
    castle = castle_of(view)
    yard = (castle.bailey & shapely.box(0, 0, view.survey.width, view.survey.height)) - castle.masonry
    middle = max(polygons_of(yard), key=shapely.area, default=castle.masonry).point_on_surface()
    return Objective("the bailey", attacker, (middle.x, middle.y), PRIZE_RADIUS)


def is_in_the_castle(view: State, unit: Unit) -> bool:
    """Whether a unit is on the ground in the bailey that has the prize, or in a gap that leads to it."""
    layout, centre = layout_of(view), unit.block.centre
    if view.level_of(unit) or layout.ward_at(centre) != layout.ward_at(prize_of(view).at):
        return False
    fronts = (layout.castle.structure_at(point) for point in (centre, unit.block.footing))
    within = layout.castle.is_inside(centre) or any(fronts)
    return within and not has_a_wall_to_pass(layout, centre, prize_of(view).at)


def has_a_wall_to_pass(layout: CastleLayout, start: Point, prize: Point) -> bool:
    """As one who is in an outwork has."""
    line = shapely.LineString([start, prize]) - layout.castle.bailey
    return line.length > OUTWORK


def bars_the_way(view: State, unit: Unit, structure: Structure) -> bool:
    """Whether breaking a structure, or its abatis, would bring an attacker nearer the prize."""
    layout = layout_of(view)
    ward, goal = layout.ward_at(unit.block.centre), layout.ward_at(prize_of(view).at)
    if not layout.castle.bailey or (structure.has_abatis and ward != goal):
        return True
    barriers = (barrier for barrier in layout.barriers(ward) if barrier.beyond not in (None, ward))
    return ward != goal and any(barrier.face.structure is structure for barrier in barriers)


def shoots(view: State, unit: Unit) -> bool:
    """Whether a unit's work is to shoot. Javelins don't make it so, nor a hero's bow."""
    troop = view.troop(unit)
    return troop.range > THROWN and not (troop.alone and troop.family)


def inches_to(unit: Unit, point: Point) -> float:
    return gap((point,), unit.block.outlines[0])


def nearest(unit: Unit, others: list[Unit]) -> Unit | None:
    return min(others, key=lambda other: math.dist(other.block.centre, unit.block.centre), default=None)
