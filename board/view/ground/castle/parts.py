"""A castle as plain parts, each of which holds all that decides how it looks."""

import math
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import LineString

from board.table.castle.castle import Castle
from board.table.castle.structure import Stair, Structure
from board.table.geometry import Outline, Point, Pose, bearing, between, turn_between
from board.table.polygons import polygons_of
from board.table.sides import Side
from board.table.terrain import Ground
from board.view.ground.masonry import edges_round

WALL_HEIGHT, LOW_WALL_HEIGHT, TOWER_HEIGHT = 2.1, 1.4, 3.7
"""Inches. A man is about 1.1."""
MERLON, CRENEL, KERB = 0.62, 0.22, 0.09
"""The heights of a parapet above its walk."""
MERLON_PITCH, MERLON_SHARE = 0.85, 0.58
SHARP_TURN = 25
"""Degrees of a corner at which a parapet begins afresh, with a merlon."""
PROBE = 0.12
"""Inches beyond an edge at which to look for what adjoins it."""
STAGES = 6
"""The degrees of damage that look different."""


class Material(Enum):
    STONE = auto()
    TIMBER = auto()
    EARTH = auto()


class EdgeGuard(Enum):
    """What runs along the top of a side."""

    BATTLEMENT = auto()
    KERB = auto()
    NOTHING = auto()


class PartSide(NamedTuple):
    """An upright side that can be seen from the ground, from left to right as seen from there."""

    left: Point
    right: Point
    guard: EdgeGuard
    inner: bool = False
    over: float = 0.0
    """The height of the wall that it rises from, if any."""

    @property
    def pose(self) -> Pose:
        """Its middle, looking away from the part."""
        return Pose(*between(self.left, self.right), bearing(self.left, self.right) + 90)


class Bay(NamedTuple):
    """A short length of parapet, all of one height above the walk."""

    left: Point
    right: Point
    rise: float
    toughness: float = 1.0
    """A merlon is knocked off once its part's wear is greater."""


class CastlePart(NamedTuple):
    """One section of wall, tower or gate."""

    kind: Ground
    outline: Outline
    pose: Pose
    """Its centre, looking outward."""
    height: float
    material: Material
    sides: tuple[PartSide, ...] = ()
    neighbours: tuple[tuple[Outline, float], ...] = ()
    """The standing walls and towers that it touches, with their heights."""
    is_round: bool = False
    slits: bool = False
    is_open: bool = False
    fallen: bool = False
    abatis: Outline = ()
    wear: float = 0.0
    """From 0 when it is whole, to 1."""
    burning: bool = False
    holder: Side | None = None
    """Whose colours hang from it."""


class StairFlight(NamedTuple):
    """A flight of stairs."""

    foot: Pose
    width: float
    length: float
    height: float
    material: Material


class CastleLook(NamedTuple):
    parts: tuple[CastlePart, ...] = ()
    flights: tuple[StairFlight, ...] = ()


def material_of(structure: Structure) -> Material:
    if structure.kind is Ground.EARTHWORK:
        return Material.EARTH
    return Material.TIMBER if structure.burns else Material.STONE


def full_height(structure: Structure) -> float:
    """The height of its top while it stands. A gate's is that of its doors."""
    if structure.kind is Ground.TOWER:
        return WALL_HEIGHT if structure.level == 1 else TOWER_HEIGHT
    is_low = structure.is_wall and structure.kind is not Ground.CURTAIN
    return LOW_WALL_HEIGHT if is_low else WALL_HEIGHT


def top_height(structure: Structure | None) -> float:
    """The height at which a man on it stands."""
    return full_height(structure) if structure and structure.level else 0.0


def _guard(castle: Castle, structure: Structure, side: Pose) -> EdgeGuard:
    beyond = side.at(0, PROBE)
    neighbour = castle.structure_at(beyond)
    if structure.level == 2:
        return EdgeGuard.BATTLEMENT
    if (neighbour and neighbour.fallen) or any(
        shapely.intersects_xy(stair.area, *beyond) for stair in castle.stairs
    ):
        return EdgeGuard.NOTHING
    return EdgeGuard.KERB if structure.is_wall and castle.is_inside(side.at(0, 0.3)) else EdgeGuard.BATTLEMENT


def _sides(castle: Castle, structure: Structure) -> Iterator[PartSide]:
    """Each edge is cut where a stair or another structure meets it."""
    height, near = full_height(structure), castle.near(structure.area, PROBE)
    others = [other.area for other in near if other is not structure]
    others += [stair.area for stair in castle.stairs if stair.area.dwithin(structure.area, PROBE)]
    meeting = shapely.union_all(others).buffer(0.004, join_style="mitre")
    for left, right in edges_round(structure.area.simplify(0.004)):
        edge = LineString([left, right])
        crossings = map(shapely.Point, shapely.get_coordinates(edge & meeting))
        cuts = sorted({0.0, 1.0, *(edge.project(crossing, normalized=True) for crossing in crossings)})
        for start, end in pairwise(cuts):
            side = PartSide(between(left, right, start), between(left, right, end), EdgeGuard.NOTHING)
            if (end - start) * edge.length < 0.02:
                continue
            over = top_height(castle.structure_at(side.pose.at(0, 0.03)))
            if over < height:
                inner = castle.is_inside(side.pose.at(0, 0.3))
                yield side._replace(guard=_guard(castle, structure, side.pose), inner=inner, over=over)


def _part(castle: Castle, structure: Structure) -> CastlePart:
    beside = (other for other in castle.near(structure.area, PROBE) if other is not structure and other.level)
    barrier = max(polygons_of(castle.abatis_of(structure)), key=shapely.area, default=None)
    return CastlePart(
        structure.kind,
        structure.outline,
        Pose(*structure.centre, structure.heading),
        full_height(structure),
        material_of(structure),
        tuple(_sides(castle, structure)) if structure.level else (),
        tuple((other.outline, full_height(other)) for other in beside),
        structure.is_round,
        structure.slits,
        structure.is_open,
        structure.fallen,
        tuple((x, y) for x, y in barrier.exterior.coords[:-1]) if barrier and structure.has_abatis else (),
    )


def flight_of(castle: Castle, stair: Stair) -> StairFlight:
    length = max((stair.foot.local((x, y))[1] for x, y in stair.area.exterior.coords), default=stair.length)
    wall = castle.structure_at(stair.foot.at(0, length + PROBE))
    height, material = (full_height(wall), material_of(wall)) if wall else (WALL_HEIGHT, Material.STONE)
    return StairFlight(stair.foot, stair.width, length, height, material)


@lru_cache(maxsize=4)
def _as_built(castle: Castle) -> CastleLook:
    parts = tuple(_part(castle, structure) for structure in castle.structures.values())
    return CastleLook(parts, tuple(flight_of(castle, stair) for stair in castle.stairs))


def look_of(
    castle: Castle | None,
    damage: Mapping[str, int] | None = None,
    burning: frozenset[str] = frozenset(),
    holder: Side | None = None,
) -> CastleLook:
    """`damage` is all that each structure has taken. Without it, that is what the map gives."""
    if castle is None:
        return CastleLook()
    built, parts = _as_built(castle), []
    for part, structure in zip(built.parts, castle.structures.values(), strict=True):
        taken = damage[structure.id] if damage else structure.damage
        wear = 0.0 if structure.fallen else math.ceil(STAGES * taken / structure.defense) / STAGES
        colours = holder if structure.kind is Ground.TOWER else None
        parts.append(part._replace(wear=wear, burning=structure.id in burning, holder=colours))
    return built._replace(parts=tuple(parts))


def _runs_of(sides: tuple[PartSide, ...]) -> Iterator[list[PartSide]]:
    """Sides that follow on from each other with one guard and no sharp corner."""

    def follows(last: PartSide, side: PartSide) -> bool:
        turn = abs(turn_between(last.pose.heading, side.pose.heading))
        return last.guard is side.guard and math.dist(last.right, side.left) < 0.03 and turn < SHARP_TURN

    run: list[PartSide] = []
    for side in sides:
        if run and not follows(run[-1], side):
            yield run
            run = []
        run.append(side)
    if run:
        yield run


def luck_of(point: Point, salt: int = 0) -> float:
    """A number from 0 to 1 that is always the same for a place."""
    return math.sin(point[0] * 12.9898 + point[1] * 78.233 + salt * 37.719) * 43758.5453 % 1


@lru_cache(maxsize=1024)
def _whole_bays(sides: tuple[PartSide, ...]) -> list[Bay]:
    """A battlement begins and ends with half a merlon, so that those of two sections join."""
    bays = []
    for run in _runs_of(sides):
        line = LineString([run[0].left, *(side.right for side in run)])
        count, half = max(1, round(line.length / MERLON_PITCH)), MERLON_SHARE / 2
        if run[0].guard is EdgeGuard.BATTLEMENT:
            cuts = [0.0, *(step + share for step in range(count) for share in (half, 1 - half)), count]
            rises = [MERLON, CRENEL] * count + [MERLON]
        else:
            cuts, rises = (
                [*map(float, range(count + 1))],
                [KERB if run[0].guard is EdgeGuard.KERB else 0.0] * count,
            )
        found = shapely.line_interpolate_point(line, [cut / count for cut in cuts], normalized=True)
        points = [(x, y) for x, y in shapely.get_coordinates(found).tolist()]
        for number, rise in enumerate(rises):
            breaks = rise == MERLON and 0 < number < len(rises) - 1
            bays.append(
                Bay(
                    points[number], points[number + 1], rise, 0.3 + luck_of(points[number]) if breaks else 1.0
                )
            )
    return bays


def bays_of(part: CastlePart) -> list[Bay]:
    """The parapet all round a part, with stumps for the merlons that it has lost."""
    return [
        bay._replace(rise=CRENEL * luck_of(bay.right)) if part.wear > bay.toughness else bay
        for bay in _whole_bays(part.sides)
    ]
