"""How high things stand in a castle, and so how far up the screen from their true places they are drawn."""

import math
from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from board.engine.assault.pieces import SiegePiece
from board.engine.siege.damage import is_burning, strength_of
from board.engine.state import State, Unit, once_a_position
from board.table.block import Block
from board.table.castle.castle import Castle
from board.table.castle.structure import Structure
from board.table.geometry import Outline, Point, Pose, bounds_of
from board.table.polygons import polygons_of
from board.view.ground.castle.parts import (
    TOWER_HEIGHT,
    WALL_HEIGHT,
    CastleLook,
    flight_of,
    full_height,
    look_of,
    top_height,
)
from board.view.ground.light import LEAN
from board.view.ground.masonry import edges_round
from board.view.table.occlusion import Occlusion, occlusion_of
from rules.siege.equipment import PieceKind

NEAR_FOOT, FAR_FOOT = 1.3, 2.7
"""Inches from the wall to a ladder's foot. On the far side it must stand well out to be seen at all."""
RUNGS = 0.8, 0.42, 0.06
"""How far up a ladder each climber is."""
BRIDGE_PLACES = (0, 0.35), (-0.65, 0.2), (0.65, 0.2), (-0.35, -0.4), (0.35, -0.4)
TOP_PLACES = (0, -1.45), (-0.75, -1.55), (0.75, -1.55)
"""On a siege tower, as inches right of and ahead of the middle of its front."""
BRIDGE_HEIGHT = WALL_HEIGHT + 0.62
WIDEST_LIFTED = 8.0
"""Inches. A marked area that is deeper than this lies mostly on the ground, wherever its middle is."""
FRINGE = 0.06
"""Inches round a wall that count as hidden, so that an area which ends at its foot leaves no line there."""
SCAN, JUST_INSIDE = 0.1, 0.05
"""Inches between the heights that are tried on a stair, and within a face at which a point on it is taken."""


class Perch(NamedTuple):
    """Where a figure is drawn that is off its base: on a ladder, or in a siege tower."""

    figure: int
    pose: Pose
    height: float
    depth: float
    """As that of a `StandingFigure`."""


@once_a_position
def strengths_of(state: State) -> dict[str, int]:
    """What is left of each structure."""
    castle = state.survey.castle
    return {name: strength_of(state, each) for name, each in castle.structures.items()} if castle else {}


@once_a_position
def castle_look(state: State) -> CastleLook:
    castle, left = state.survey.castle, strengths_of(state)
    structures = castle.structures.values() if castle else ()
    damage = {structure.id: structure.defense - left[structure.id] for structure in structures}
    burning = frozenset(structure.id for structure in structures if is_burning(state, structure))
    return look_of(castle, damage, burning, state.setup.siege.holder)


def is_far_side(pose: Pose) -> bool:
    """Whether one who looks at a wall this way is behind it, as the table is seen."""
    return pose.forward[1] > 0.5


def wall_height_at(state: State, piece: SiegePiece) -> float:
    castle = state.survey.castle
    structure = castle.structures.get(piece.against) if castle else None
    return full_height(structure) if structure else WALL_HEIGHT


def _places(state: State, piece: SiegePiece, on_top: bool) -> list[tuple[Pose, float, float]]:
    """The pose, the height and the depth of each place on a ladder or a siege tower, the foremost first."""
    pose = state.pose_of(piece)
    if piece.kind is PieceKind.LADDER:
        foot, height = FAR_FOOT if is_far_side(pose) else NEAR_FOOT, wall_height_at(state, piece)
        rungs = [(pose.shifted(0, -0.2 - foot * (1 - share)), share * height) for share in RUNGS]
        return [(rung, height, rung.y) for rung, height in rungs]
    middle = pose.at(0, -piece.row.depth / 2)[1]
    places = [pose.shifted(*place) for place in (TOP_PLACES if on_top else BRIDGE_PLACES)]
    if on_top:
        return [(place, TOWER_HEIGHT, middle + 0.1 + (place.y - middle) / 100) for place in places]
    # Those on the bridge are drawn over it, and those still inside are drawn under the top.
    return [
        (
            place,
            BRIDGE_HEIGHT,
            max(place.y, middle + 0.05) if pose.local(place.point)[1] > 0 else middle - 0.05,
        )
        for place in places
    ]


def _perches(state: State) -> dict[str, list[Perch]]:
    """By unit. Of one in ranks, the nearest figures climb."""
    perches: dict[str, list[Perch]] = defaultdict(list)
    for piece in state.equipment.values():
        for names, on_top in (piece.climbers, False), (piece.top, True):
            riders = [state.units[name] for name in names if name in state.units]
            places = _places(state, piece, on_top) if riders else []
            if len(riders) == 1 and riders[0].figures > 1:
                places = places[::2] if piece.kind is PieceKind.LADDER else places[:3]  # so that rungs show
                riders *= len(places)
            for unit, (pose, height, depth) in zip(riders, places, strict=False):
                stands, taken = unit.block.stands, {perch.figure for perch in perches[unit.id]}
                if free := [number for number in range(len(stands)) if number not in taken]:
                    nearest = min(free, key=lambda number: math.dist(stands[number].centre, pose.point))
                    perches[unit.id].append(Perch(nearest, pose, height, depth))
    return perches


@lru_cache(maxsize=2)
def _storeys(castle: Castle) -> tuple[BaseGeometry, list[tuple[BaseGeometry, float]]]:
    """All the ground that a castle hides; and for each height, the tops that show, with their lift."""
    heights, storeys = defaultdict[float, list[Structure]](list), []
    for structure in castle.structures.values():
        heights[top_height(structure)].append(structure)
    hidden: BaseGeometry = Polygon()
    for height in sorted(filter(None, heights), reverse=True):
        areas = [structure.area.buffer(0.005, join_style="mitre") for structure in heights[height]]
        top, lift = shapely.union_all(areas).simplify(0.02), LEAN * height
        sides = [
            Polygon([left, right, (right[0], right[1] - lift), (left[0], left[1] - lift)])
            for left, right in edges_round(top)
            if right[0] - left[0] > 0.001
        ]
        storeys.append((top - affinity.translate(hidden, 0, lift), lift))
        body = shapely.union_all([affinity.translate(top, 0, -lift), *sides])
        hidden = (hidden | body.buffer(FRINGE, join_style="mitre")).simplify(0.02)
    shapely.prepare([hidden, *(top for top, _ in storeys)])
    return hidden, storeys


def shown_at(block: Block, height: float, perches: tuple[Perch, ...]) -> Block:
    """Where a block is drawn that stands at a height. One man who has a perch is drawn there instead."""
    if perches and block.figures == 1:
        (x, y), perch = block.centre, perches[0]
        return block.moved((perch.pose.x - x, perch.pose.y - LEAN * perch.height - y))
    return block.moved((0, -LEAN * height)) if height else block


class Elevation:
    """The heights of one position. Without a castle, all is flat. Without a position, it is a map's."""

    def __init__(self, castle: Castle | None = None, state: State | None = None) -> None:
        self.castle = castle
        self.height_at = lru_cache(maxsize=1024)(self._height_at)
        self._look = castle_look(state) if state else look_of(castle)
        perches = _perches(state) if state else {}
        self._perches = {state.units[name].block: tuple(found) for name, found in perches.items() if state}

    @cached_property
    def occlusion(self) -> Occlusion | None:
        return occlusion_of(self._look) if self.castle else None

    def _height_at(self, point: Point) -> float:
        if self.castle is None:
            return 0.0
        if height := top_height(self.castle.structure_at(point)):
            return height
        if stair := self.castle.stair_at(point):
            flight = flight_of(self.castle, stair)
            return flight.height * min(1.0, stair.foot.local(point)[1] / flight.length)
        return 0.0

    def perches_of(self, block: Block) -> tuple[Perch, ...]:
        return self._perches.get(block, ()) if self._perches else ()

    def lifted(self, point: Point) -> Point:
        """Where a place is drawn."""
        return (point[0], point[1] - LEAN * self.height_at(point)) if self.castle else point

    def laid_on(self, outline: Outline) -> Outline:
        """A marked area as it is drawn: lifted whole, to the height of its middle."""
        if self.castle is None or not outline:
            return outline
        left, top, right, bottom = bounds_of(outline)
        lift = LEAN * self.height_at(((left + right) / 2, (top + bottom) / 2))
        return tuple((x, y - lift) for x, y in outline) if lift and bottom - top <= WIDEST_LIFTED else outline

    def shown(self, block: Block) -> Block:
        """Where a block is drawn."""
        if self.castle is None:
            return block
        return shown_at(block, self.height_at(block.centre), self.perches_of(block))

    def as_shown(self, unit: Unit) -> Unit:
        block = self.shown(unit.block)
        return unit if block is unit.block else unit.on(block)

    def draped(self, area: BaseGeometry) -> list[Polygon]:
        """Where an area is drawn: not on the ground that a castle hides, and up on its walls and towers."""
        if self.castle is None:
            return list(polygons_of(area))
        hidden, storeys = _storeys(self.castle)
        parts = list(polygons_of(area - hidden if hidden.intersects(area) else area))
        for top, lift in storeys:
            if top.intersects(area):
                parts += polygons_of(affinity.translate(area & top, 0, -lift))
        return parts

    def place_at(self, seen: Point) -> Point:
        """The place that is drawn at a point. For the face of a wall, it is just inside that face."""
        castle, (x, y) = self.castle, seen
        if castle is None:
            return seen
        sight, found = LineString([seen, (x, y + LEAN * TOWER_HEIGHT)]), [y]
        for structure in castle.near(sight):
            line = LineString([seen, (x, y + LEAN * top_height(structure))])
            if structure.level and (within := line & structure.area):
                top, foot = within.bounds[1], within.bounds[3]
                found.append(foot if foot >= line.bounds[3] - 1e-9 else max(top, foot - JUST_INSIDE))
        for stair in castle.stairs:
            if stair.area.intersects(sight):
                places = ((x, y + LEAN * step * SCAN) for step in range(round(WALL_HEIGHT / SCAN) + 1))
                found += [
                    place[1] for place in places if castle.stair_at(place) and self.lifted(place)[1] <= y
                ]
        return x, max(found)


FLAT = Elevation()


@once_a_position
def elevation_of(state: State) -> Elevation:
    return Elevation(state.survey.castle, state) if state.survey.castle else FLAT
