"""Set-up zones, each side's own edge, and finding places for an army in its zone."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from board.table.block import Block
from board.table.geometry import Pose
from board.table.polygons import points_in
from board.table.sides import Side
from board.table.survey import survey
from board.table.terrain import MASONRY, Ground, Terrain, Zone

GAPS = (1.5, 0.5, 0.02)
"""Inches to leave between neighbours, so that they can wheel; less if the zone is tight."""
GRID = 0.5
CLEAR_OF_WALLS = 3.0
"""Inches, if there is room. Troops just behind a castle's wall can neither wheel nor be well seen."""
BATCH = 100
"""So many places are tried at once."""
EASY_GOING = frozenset({Ground.OPEN, Ground.ROAD, Ground.HILL})


def zone_of(terrain: Terrain, side: Side) -> BaseGeometry:
    return _zone(terrain.zones, side)


@lru_cache(maxsize=8)
def _zone(zones: tuple[Zone, ...], side: Side) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(zone.outline) for zone in zones if zone.side is side])


@lru_cache(maxsize=8)
def _middle(zones: tuple[Zone, ...], side: Side) -> tuple[float, ...]:
    return tuple(_zone(zones, side).centroid.coords[0])


def home_of(terrain: Terrain, side: Side) -> float:
    """The heading of a side's own edge: the one nearest its zone."""
    x, y = _middle(terrain.zones, side)
    edges = {180.0: terrain.height - y, 0.0: y, 270.0: x, 90.0: terrain.width - x}
    return min(edges, key=edges.__getitem__)


def with_zones(terrain: Terrain, depth: float) -> Terrain:
    """Gives a side that has no zone a strip opposite the enemy's. Red's is otherwise along the bottom."""
    for side in Side:
        if zone_of(terrain, side).is_empty:
            home = (
                180 if zone_of(terrain, side.other).is_empty else (home_of(terrain, side.other) + 180) % 360
            )
            length, breadth = (terrain.width, terrain.height)[:: -1 if home % 180 else 1]
            edge = Pose(terrain.width / 2, terrain.height / 2, home).shifted(0, breadth / 2)
            strip = tuple((round(x, 6), round(y, 6)) for x, y in edge.box(length, min(depth, breadth / 2)))
            terrain = replace(terrain, zones=(*terrain.zones, Zone(side, strip)))
    return terrain


def in_zone(zone: BaseGeometry, block: Block) -> bool:
    return bool(
        shapely.covers(zone, shapely.polygons([part.shrunk(0.002).outline for part in block.parts])).all()
    )


def line_up(
    terrain: Terrain, side: Side, blocks: Sequence[Block], others: Sequence[Block], barred: frozenset[str]
) -> list[Block] | None:
    """Places blocks in a line along the front of the zone, the first in the middle, clear of `others`.

    Those that do not fit go behind, and a block too deep or wide for the zone changes its frontage.
    """
    zone = zone_of(terrain, side).intersection(shapely.box(0, 0, terrain.width, terrain.height))
    ground = survey(terrain)
    awkward = ground.area(frozenset(Ground) - EASY_GOING)
    if ground.castle:
        awkward |= ground.castle.masonry.buffer(CLEAR_OF_WALLS, join_style="mitre")
    is_easy = not awkward.intersects(zone)
    origin = Pose(zone.centroid.x, zone.centroid.y, (home_of(terrain, side) + 180) % 360)
    grid = np.array([origin.local(point) for point in points_in(zone)])
    (left, back), (right, front) = grid.min(axis=0), grid.max(axis=0)
    rights, aheads = np.meshgrid(np.arange(left, right, GRID / 2), np.arange(front, back, -GRID))
    spots = np.stack([rights.ravel(), aheads.ravel()], axis=1)
    for gap in GAPS:
        room = zone.difference(
            shapely.union_all(
                [ground.area(barred | MASONRY | {Ground.STAIRS}), *(_padded(other, gap) for other in others)]
            )
        )
        # A tight fit packs from one end, so as not to strand room on both wings.
        from_line = np.abs(spots[:, 0] - (0 if gap > GAPS[-1] else left)) + 40 * (front - spots[:, 1])
        nearest = spots[np.argsort(from_line, kind="stable")]
        placed: list[Block] = []
        for block in blocks:
            room = room.difference(_padded(placed[-1], gap)) if placed else room
            choices = (
                _first_fit(shape, origin, nearest, space)
                for shape in _frontages(block)
                for space in ((room,) if is_easy else (room.difference(awkward), room))
            )
            if (found := next(filter(None, choices), None)) is None:
                break
            placed.append(found)
        else:
            return placed
    return None


def _padded(block: Block, gap: float) -> BaseGeometry:
    return shapely.convex_hull(shapely.linestrings(block.corners)).buffer(gap, join_style="mitre")


def _frontages(block: Block) -> Iterator[Block]:
    yield block.unlapped()
    for ranks in sorted(range(1, 13), key=lambda ranks: abs(ranks - block.ranks)):
        yield block.formed(math.ceil(block.figures / ranks))


def _first_fit(block: Block, origin: Pose, spots: np.ndarray, room: BaseGeometry) -> Block | None:
    axes = np.array([origin.at(1, 0), origin.at(0, 1)]) - origin.point
    corners = np.array(block.at(origin).frame.shrunk(0.001).outline)
    shapely.prepare(room)
    for first in range(0, len(spots), BATCH):
        outlines = corners + (spots[first : first + BATCH] @ axes)[:, None]
        cornered = shapely.intersects_xy(room, outlines[..., 0], outlines[..., 1]).all(axis=1)
        for spot in np.flatnonzero(cornered):
            if room.covers(shapely.Polygon(outlines[spot])):
                return block.at(origin.shifted(*spots[first + spot].tolist()))
    return None
