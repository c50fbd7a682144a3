"""Making and altering terrain by hand. Each function returns a new table, and leaves the old one as it was.

A *feature* is what a player takes for one thing: a piece, or a hill with the contours above it. It is given
as the numbers of its pieces, the lowest first.
"""

import math
import random
from collections.abc import Callable, Sequence

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Point
from board.table.polygons import polygons_of
from board.table.scatter import ROAD_BREADTH, STREAM_BREADTH, hill_contours, usual_outline
from board.table.terrain import CASTLE_KINDS, Ground, Piece, Terrain, ring_of

Feature = tuple[int, ...]
Distortion = Callable[[BaseGeometry], BaseGeometry]

BREADTHS = {
    Ground.ROAD: ROAD_BREADTH,
    Ground.STREAM: STREAM_BREADTH,
    Ground.RIVER: 3.0,
    Ground.WALL: 0.6,
    Ground.HEDGE: 0.8,
}
"""The kinds that are drawn as a line, with the inches across it."""
LAYERS = dict.fromkeys(CASTLE_KINDS, 1) | {Ground.BAILEY: -1, Ground.TOWER: 2, Ground.GATE: 3}
"""Whatever their order, a bailey shows under the country, walls over it, and these over walls."""
PIECE_SIZE = 9.0, 7.0
STRIP_LENGTH = 12.0
LEAST_AREA = 0.2
"""Square inches. A smaller shape is taken for a slip of the mouse."""
TREMOR = 0.12
"""Inches by which a freehand stroke is smoothed."""
NEAR_EDGE = 1.5
PULL_REACH = 2.5
"""Inches of outline on either side that follow a point when it is pulled."""


def shape_of(piece: Piece) -> Polygon:
    return Polygon(piece.outline, piece.holes)


def pieces_like(like: Piece, shape: BaseGeometry) -> list[Piece]:
    """A shape as valid pieces, which are otherwise like a given one."""
    parts = polygons_of(shapely.set_precision(shapely.make_valid(shape), 0.001))
    return [
        replace(
            like, outline=ring_of(part.exterior), holes=tuple(map(ring_of, part.interiors)), pictured=False
        )
        for part in parts
        if part.area >= LEAST_AREA
    ]


def from_palette(kind: Ground, at: Point, varied: bool = True) -> list[Piece]:
    """A feature of the usual size, centred on a point. If `varied`, its shape differs from place to place."""
    dice = random.Random(f"{at}" if varied else "")
    outline: BaseGeometry
    if kind in BREADTHS:
        outline = LineString([(-STRIP_LENGTH / 2, 0), (STRIP_LENGTH / 2, 0)])
        outline = outline.buffer(BREADTHS[kind] / 2, cap_style="flat")
    else:
        outline = usual_outline(kind, PIECE_SIZE, dice)
    outline = affinity.translate(outline, *at)
    shapes = hill_contours(outline, dice) if kind is Ground.HILL else [outline]
    return [piece for shape in shapes for piece in pieces_like(Piece(kind, ()), shape)]


def run_off_edges(terrain: Terrain, points: Sequence[Point]) -> list[Point]:
    """A stroke with each end that is near an edge carried on over it, so that a river leaves no gap there."""

    def beyond(point: Point) -> list[Point]:
        x, y = point
        ends = {x: (-NEAR_EDGE, y), y: (x, -NEAR_EDGE)}
        ends |= {
            terrain.width - x: (terrain.width + NEAR_EDGE, y),
            terrain.height - y: (x, terrain.height + NEAR_EDGE),
        }
        return [ends[min(ends)]] if abs(min(ends)) < NEAR_EDGE else []

    return [*beyond(points[0]), *points, *beyond(points[-1])]


def from_stroke(kind: Ground, points: Sequence[Point]) -> list[Piece]:
    """The strip along a freehand stroke, or the area inside it. A stroke too small to mean one gives none."""
    if len(points) < (2 if kind in BREADTHS else 3):
        return []
    stroke = LineString(points).simplify(TREMOR)
    if kind in BREADTHS:
        return pieces_like(Piece(kind, ()), stroke.buffer(BREADTHS[kind] / 2, quad_segs=3, cap_style="flat"))
    if len(stroke.coords) < 4:
        return []
    loops = polygons_of(shapely.make_valid(Polygon(stroke.coords)))
    return pieces_like(Piece(kind, ()), shapely.union_all([Polygon(loop.exterior) for loop in loops]))


def feature_at(terrain: Terrain, point: Point, slack: float = 0.0) -> Feature:
    """The uppermost feature within so many inches of a point. With none there, it is empty."""
    spot, pieces = shapely.Point(point), terrain.pieces
    under = [number for number, piece in enumerate(pieces) if shape_of(piece).dwithin(spot, slack)]
    under.sort(key=lambda number: LAYERS.get(pieces[number].kind, 0))
    if not under or pieces[under[-1]].kind is not Ground.HILL:
        return tuple(under[-1:])
    hills = {number: shape_of(piece) for number, piece in enumerate(pieces) if piece.kind is Ground.HILL}
    foot = next(hills[number] for number in hills if hills[number].covers(hills[under[-1]]))
    return tuple(number for number, contour in hills.items() if foot.covers(contour))


def area_of(terrain: Terrain, feature: Feature) -> BaseGeometry:
    return shapely.union_all([shape_of(terrain.pieces[number]) for number in feature])


def _on_the_table(terrain: Terrain, pieces: Sequence[Piece]) -> list[Piece]:
    """Those that lie wholly off it are dropped, as they are when a map is read."""
    table = shapely.box(0, 0, terrain.width, terrain.height)
    return [piece for piece in pieces if (shape_of(piece) & table).area > 0]


def added(terrain: Terrain, pieces: Sequence[Piece]) -> tuple[Terrain, Feature]:
    """With some pieces on top, and the feature that they make."""
    first, pieces = len(terrain.pieces), _on_the_table(terrain, pieces)
    return replace(terrain, pieces=(*terrain.pieces, *pieces)), tuple(range(first, first + len(pieces)))


def _swapped(terrain: Terrain, swaps: dict[int, list[Piece]]) -> tuple[Terrain, Feature]:
    """With other pieces in the places of some. The map's art keeps its place among them."""
    pieces: list[Piece] = []
    feature: list[int] = []
    starts = []
    for number, piece in enumerate(terrain.pieces):
        starts.append(len(pieces))
        if number not in swaps:
            pieces.append(piece)
            continue
        if piece.pictured:  # the art can't move with it, and is grassed over
            pieces.append(Piece(Ground.OPEN, piece.outline, piece.holes))
        feature += range(len(pieces), len(pieces) + len(swaps[number]))
        pieces += swaps[number]
    starts.append(len(pieces))
    art = terrain.art
    if art:
        art = replace(art, layers=tuple(replace(layer, above=starts[layer.above]) for layer in art.layers))
    return replace(terrain, pieces=tuple(pieces), art=art), tuple(feature)


def without(terrain: Terrain, feature: Feature) -> Terrain:
    return _swapped(terrain, {number: [] for number in feature})[0]


def distorted(terrain: Terrain, feature: Feature, distort: Distortion) -> tuple[Terrain, Feature]:
    """With a feature moved, turned, stretched or pulled. One that would vanish or leave the table stays."""
    pieces = {number: terrain.pieces[number] for number in feature}
    swaps = {
        number: _on_the_table(terrain, pieces_like(piece, distort(shape_of(piece))))
        for number, piece in pieces.items()
    }
    return _swapped(terrain, swaps) if feature and swaps[feature[0]] else (terrain, feature)


def carried(point: Point, distort: Distortion) -> Point:
    """Where a place on a shape is, once that is distorted."""
    spot = distort(shapely.Point(point)).centroid
    return round(spot.x, 2), round(spot.y, 2)


def named(terrain: Terrain, feature: Feature, name: str) -> Terrain:
    pieces = list(terrain.pieces)
    pieces[feature[0]] = replace(pieces[feature[0]], name=name)
    return replace(terrain, pieces=tuple(pieces))


def with_works(terrain: Terrain, feature: Feature, **fields: object) -> Terrain:
    """With some properties set on each of a castle's parts."""
    pieces = list(terrain.pieces)
    for number in feature:
        pieces[number] = replace(pieces[number], works=replace(pieces[number].works, **fields))
    return replace(terrain, pieces=tuple(pieces))


def pull(start: Point, end: Point) -> Distortion:
    """Drags the outline at one point to another. What is near follows, less the further off it is."""

    def follow(points: np.ndarray) -> np.ndarray:
        nearness = np.clip(1 - np.hypot(*(points - start).T) / reach, 0, 1)
        share = nearness * nearness * (3 - 2 * nearness)
        return np.asarray(points + np.outer(share, np.subtract(end, start)))

    reach = PULL_REACH + math.dist(start, end) / 2
    return lambda shape: shapely.transform(shapely.segmentize(shape, reach / 6), follow).simplify(0.01)
