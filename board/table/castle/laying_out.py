"""Laying out a castle by hand. Each part finds its place against those that are already on the table."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import shapely
from msgspec.structs import replace
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from board.table.castle.building import NEAR, straight_stretches
from board.table.geometry import Point, Pose, bearing, bounds_of, edges_of
from board.table.polygons import points_in, polygons_of
from board.table.shaping import (
    NEAR_EDGE,
    STRIP_LENGTH,
    Distortion,
    Feature,
    from_stroke,
    pieces_like,
    shape_of,
)
from board.table.terrain import (
    CASTLE_KINDS,
    RAMPARTS,
    STRUCTURE_KINDS,
    Ground,
    Piece,
    Terrain,
    Works,
    ring_of,
)
from rules.siege.numbers import STRUCTURES

TOWER, ROUND_TOWER, LEAST_TOWER = 4.0, 5.0, 3.0
GATE, LEAST_GATE = 7.0, 3.0
STAIRS = 2.0, 3.0
"""Inches across, and from the foot to the wall."""
BAILEY = 20.0, 12.0
CASTLE, LEAST_CASTLE = (40.0, 18.0), (28.0, 12.0)
"""Between the middles of its corner towers."""
MARGIN = 6.0
"""Inches from its wall to the table's edge, so that all of a tower is seen."""
SNAP = 2.5
"""Inches within which a new part joins a wall or a tower."""
WOBBLE, LEAST_STRETCH = 1.0, 3.0
"""Inches by which a stroke may stray and still be straight, and the shortest stretch that it makes."""
NEARLY_SQUARE = 0.15
"""A stretch that slopes less than this is made square to the table."""
QUARTER_SIDES = 8


class WallSpan(NamedTuple):
    """The rectangle round a stretch of wall or a gate."""

    middle: Pose
    """Looking across it."""
    length: float
    breadth: float

    def nearest(self, point: Point, margin: float = 0.0) -> Pose:
        """On its middle line, and if it can be, so many inches from either end."""
        most = max(0.0, self.length / 2 - margin)
        return self.middle.shifted(max(-most, min(most, self.middle.local(point)[0])), 0)


def span_of(shape: Polygon) -> WallSpan:
    start, end = max(edges_of(ring_of(shape.exterior)), key=lambda side: math.dist(*side))
    origin = Pose(*start, bearing(start, end) + 90)
    left, near, right, far = bounds_of(origin.local(corner) for corner in ring_of(shape.exterior))
    return WallSpan(origin.shifted((left + right) / 2, (near + far) / 2), right - left, far - near)


def at_breadth(breadth: float, shape: BaseGeometry) -> Polygon:
    """A stretch of wall made so broad, about its middle line."""
    assert isinstance(shape, Polygon)
    middle, _, present = span_of(shape)
    corners = (middle.local(corner) for corner in ring_of(shape.exterior))
    return Polygon([middle.at(right, ahead * breadth / present) for right, ahead in corners])


def keeping_breadth(distort: Distortion) -> Distortion:
    """As a distortion, but that a wall stays as broad as it was, and longer than it is broad."""

    def kept(shape: BaseGeometry) -> BaseGeometry:
        assert isinstance(shape, Polygon)
        middle, _, breadth = span_of(shape)
        stretched = distort(shape)
        (x, y), end = points_in(distort(LineString([middle.point, middle.at(1, 0)])))
        line = Pose(x, y, bearing((x, y), end) - 90)
        corners = [line.local(point) for point in points_in(stretched)]
        left, near, right, far = bounds_of(corners)
        if right - left <= breadth:
            return shape
        return Polygon([line.at(x, y * breadth / (far - near)) for x, y in corners])

    return kept


def _shapes(terrain: Terrain, *kinds: Ground) -> list[Polygon]:
    return [shape_of(piece) for piece in terrain.pieces if piece.kind in kinds]


def _nearest(shapes: Sequence[Polygon], point: Point, inches: float) -> Polygon | None:
    spot = shapely.Point(point)
    return min((shape for shape in shapes if shape.dwithin(spot, inches)), key=spot.distance, default=None)


def _wall_near(terrain: Terrain, point: Point, inches: float = SNAP) -> WallSpan | None:
    shape = _nearest(_shapes(terrain, *RAMPARTS), point, inches)
    return span_of(shape) if shape else None


def _on_grid(point: Point) -> Point:
    return float(round(point[0])), float(round(point[1]))


def _box(middle: Pose, width: float, depth: float) -> Polygon:
    return Polygon(middle.shifted(0, depth / 2).box(width, depth))


def _laid(kind: Ground, *shapes: BaseGeometry) -> list[Piece]:
    return [piece for shape in shapes for piece in pieces_like(Piece(kind, ()), shape)]


# Walls


def _joint(terrain: Terrain, point: Point) -> Point | None:
    """Where a wall that comes to a point would join a tower or another wall."""
    if tower := _nearest(_shapes(terrain, Ground.TOWER), point, WOBBLE):
        return tower.centroid.x, tower.centroid.y
    wall = _wall_near(terrain, point, WOBBLE)
    return wall.nearest(point, wall.breadth / 2).point if wall else None


def _squared(point: Point, other: Point) -> Point:
    """Brought level with another point, if it nearly is."""
    across, down = abs(point[0] - other[0]), abs(point[1] - other[1])
    if down <= NEARLY_SQUARE * across:
        return point[0], other[1]
    return (other[0], point[1]) if across <= NEARLY_SQUARE * down else point


def _corners(terrain: Terrain, stroke: Sequence[Point]) -> list[Point]:
    """A freehand stroke as a few straight stretches. One that ends near its start is closed."""
    line = LineString(stroke).simplify(WOBBLE, preserve_topology=False)
    drawn = [(x, y) for x, y in line.coords]
    corners: list[Point] = []
    for point in drawn:
        corner = _joint(terrain, point) or (
            _squared(_on_grid(point), corners[-1]) if corners else _on_grid(point)
        )
        if not corners or math.dist(corner, corners[-1]) >= LEAST_STRETCH:
            corners.append(corner)
    if len(corners) > 3 and math.dist(stroke[0], stroke[-1]) < LEAST_STRETCH:
        corners[-2:] = _squared(corners[-2], corners[0]), corners[0]
    return corners


def _run_off(terrain: Terrain, start: Point, end: Point) -> Point:
    """The end of a stretch, carried on over the table's edge if that is near, so that it leaves no gap."""
    x, y = Pose(*end, bearing(start, end)).at(0, NEAR_EDGE + 0.5)
    return end if 0 < x < terrain.width and 0 < y < terrain.height else (x, y)


def wall_along(kind: Ground, terrain: Terrain, stroke: Sequence[Point]) -> list[Piece]:
    """One that closes on itself, and is not in or round a bailey already, is given one."""
    corners = _corners(terrain, stroke)
    if len(set(corners)) < 2:
        return []
    if corners[0] != corners[-1]:
        corners[0], corners[-1] = _run_off(terrain, *corners[1::-1]), _run_off(terrain, *corners[-2:])
    walls = _laid(kind, *straight_stretches(corners, STRUCTURES[kind].breadth))
    inside = shapely.make_valid(Polygon(corners)) if corners[0] == corners[-1] else Polygon()
    if any(inside.intersects(bailey) for bailey in _shapes(terrain, Ground.BAILEY)):
        return walls
    return [*_laid(Ground.BAILEY, inside), *walls]


def wall_at(kind: Ground, terrain: Terrain, point: Point) -> list[Piece]:
    return _laid(kind, _box(Pose(*_on_grid(point)), STRIP_LENGTH, STRUCTURES[kind].breadth))


# Towers, gates and stairs


def _tower(middle: Pose, size: Point, is_round: bool) -> list[Piece]:
    disc = shapely.Point(middle.point).buffer(max(size) / 2, quad_segs=QUARTER_SIDES)
    return _laid(Ground.TOWER, disc if is_round else _box(middle, *size))


def _matching(terrain: Terrain, pieces: list[Piece]) -> list[Piece]:
    """Those in a palisade are of wood."""
    palisade = shapely.union_all(_shapes(terrain, Ground.PALISADE))
    return [replace(piece, works=Works(wood=bool(palisade.intersects(shape_of(piece))))) for piece in pieces]


def tower_at(is_round: bool, terrain: Terrain, point: Point) -> list[Piece]:
    """Astride the wall that is near, and square to it; at its corner, if that is near too."""
    middle, across = Pose(*_on_grid(point)), ROUND_TOWER if is_round else TOWER
    if wall := _wall_near(terrain, point):
        middle, end = wall.nearest(point), wall.length / 2 - wall.breadth / 2
        along = wall.middle.local(middle.point)[0]
        if abs(along) > end - SNAP:
            middle = wall.middle.shifted(math.copysign(end, along), 0)
    return _matching(terrain, _tower(middle, (across, across), is_round))


def _dragged_box(stroke: Sequence[Point], least: Point) -> tuple[Pose, Point]:
    """The middle and the size of the rectangle between the ends of a drag."""
    left, top, right, bottom = bounds_of((_on_grid(stroke[0]), _on_grid(stroke[-1])))
    size = max(least[0], right - left), max(least[1], bottom - top)
    return Pose((left + right) / 2, (top + bottom) / 2), size


def tower_over(is_round: bool, terrain: Terrain, stroke: Sequence[Point]) -> list[Piece]:
    return _tower(*_dragged_box(stroke, (LEAST_TOWER, LEAST_TOWER)), is_round)


def gate_at(terrain: Terrain, point: Point, width: float = GATE) -> list[Piece]:
    """In the wall that is near. Between two towers, it is no wider than the gap."""
    wall = _wall_near(terrain, point) or WallSpan(
        Pose(*_on_grid(point)), width, STRUCTURES["curtain"].breadth
    )
    width = max(min(width, wall.length), LEAST_GATE, wall.breadth + 1)
    # A hair deeper than the wall, so that rounding leaves no film of wall across it.
    gate = _box(wall.nearest(point, width / 2), width, wall.breadth + 0.01)
    parts = polygons_of(gate - shapely.union_all(_shapes(terrain, Ground.TOWER)))
    clear = min(parts, key=shapely.Point(point).distance, default=None)
    return _matching(terrain, _laid(Ground.GATE, clear)) if clear else []


def gate_along(terrain: Terrain, stroke: Sequence[Point]) -> list[Piece]:
    middle, _ = _dragged_box(stroke, (0, 0))
    return gate_at(terrain, middle.point, round(math.dist(stroke[0], stroke[-1])))


def stairs_at(terrain: Terrain, point: Point) -> list[Piece]:
    """Against the wall that is near: on the bailey's side, or else on that of the point."""
    width, length = STAIRS
    if (wall := _wall_near(terrain, point, SNAP + length)) is None:
        return _laid(Ground.STAIRS, _box(Pose(*_on_grid(point)), width, length))
    top, bailey = wall.nearest(point, width / 2), shapely.union_all(_shapes(terrain, Ground.BAILEY))
    flights = (top.shifted(0, way * (wall.breadth + length) / 2) for way in (1, -1))
    middle = min(
        flights, key=lambda at: (not bailey.intersects(shapely.Point(at.point)), math.dist(at.point, point))
    )
    return _laid(Ground.STAIRS, _box(middle, width, length))


def stairs_from(terrain: Terrain, stroke: Sequence[Point]) -> list[Piece]:
    return stairs_at(terrain, stroke[-1])


# The bailey, and a whole castle


def bailey_at(terrain: Terrain, point: Point) -> list[Piece]:
    """All the ground that walls and the table's edges shut in with a point; or else a rectangle."""
    walls = shapely.union_all(_shapes(terrain, *STRUCTURE_KINDS)).buffer(NEAR, join_style="mitre")
    yards = list(polygons_of(shapely.box(0, 0, terrain.width, terrain.height) - walls))
    if len(yards) > 1 and (yard := _nearest(yards, point, SNAP)):
        return _laid(
            Ground.BAILEY, Polygon(yard.exterior).buffer(2 * NEAR, join_style="mitre").simplify(0.05)
        )
    return _laid(Ground.BAILEY, _box(Pose(*_on_grid(point)), *BAILEY))


def bailey_within(terrain: Terrain, stroke: Sequence[Point]) -> list[Piece]:
    return from_stroke(Ground.BAILEY, stroke)


def ready_castle(middle: Pose, width: float, depth: float) -> list[Piece]:
    """Four walls between round towers, with a gatehouse in the one that `middle` looks at, and stairs."""
    ring = middle.shifted(0, depth / 2).box(width, depth)
    front, breadth = middle.shifted(0, depth / 2), STRUCTURES["curtain"].breadth
    pieces = _laid(Ground.BAILEY, Polygon(ring))
    pieces += _laid(Ground.CURTAIN, *straight_stretches([*ring, ring[0]], breadth))
    for corner in ring:
        pieces += _tower(Pose(*corner), (ROUND_TOWER, ROUND_TOWER), is_round=True)
    for way in -1, 1:
        pieces += _tower(front.shifted(way * (GATE + TOWER) / 2, 0), (TOWER, TOWER), is_round=False)
    pieces += _laid(Ground.GATE, _box(front, GATE, breadth + 0.01))
    inside, along = (depth - breadth - STAIRS[1]) / 2, (GATE / 2 + TOWER + (width - ROUND_TOWER) / 2) / 2
    for right, ahead in (-along, inside), (along, inside), (0, -inside):
        pieces += _laid(Ground.STAIRS, _box(middle.shifted(right, ahead), *STAIRS))
    return pieces


def _facing_the_field(terrain: Terrain, middle: Point) -> Pose:
    return Pose(*middle, 180.0 if middle[1] <= terrain.height / 2 else 0.0)


def castle_at(terrain: Terrain, point: Point) -> list[Piece]:
    """Smaller on a small table, and all on it if it can be. Its gate looks up or down the table."""
    width = max(LEAST_CASTLE[0], min(CASTLE[0], 2 * (terrain.width // 2 - MARGIN)))
    depth = max(LEAST_CASTLE[1], min(CASTLE[1], 2 * (terrain.height // 6)))
    x, y = (
        max(min(at, whole - size / 2 - MARGIN), size / 2 + MARGIN)
        for at, whole, size in zip(
            _on_grid(point), (terrain.width, terrain.height), (width, depth), strict=True
        )
    )
    return ready_castle(_facing_the_field(terrain, (x, y)), width, depth)


def castle_over(terrain: Terrain, stroke: Sequence[Point]) -> list[Piece]:
    middle, size = _dragged_box(stroke, LEAST_CASTLE)
    return ready_castle(_facing_the_field(terrain, middle.point), *size)


def whole_castle(terrain: Terrain, number: int) -> Feature:
    """A part of a castle, with all the parts that are joined to it."""
    shapes = {at: shape_of(piece) for at, piece in enumerate(terrain.pieces) if piece.kind in CASTLE_KINDS}
    joined = polygons_of(shapely.union_all([shape.buffer(NEAR) for shape in shapes.values()]))
    whole = next(area for area in joined if area.intersects(shapes[number]))
    return tuple(at for at, shape in shapes.items() if whole.intersects(shape))


def castle_grounds(terrain: Terrain) -> list[Polygon]:
    """Each bailey with the walls and towers round it, as far as it is on the table."""
    bailey = shapely.union_all(_shapes(terrain, Ground.BAILEY))
    whole = shapely.union_all(_shapes(terrain, *CASTLE_KINDS)).buffer(0.05, join_style="mitre")
    table = shapely.box(0, 0, terrain.width, terrain.height)
    grounds = (Polygon(area.exterior) for area in polygons_of(whole) if area.intersects(bailey))
    return [part for area in grounds for part in polygons_of(shapely.set_precision(area & table, 0.01))]
