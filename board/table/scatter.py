"""Lays rolled terrain out on a bare table, as natural shapes that do not overlap."""

import math
import random
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Bounds
from board.table.polygons import polygons_of
from board.table.terrain import Ground, Piece, Terrain, ring_of

CROSSING_WIDTH = 7.5
"""Enough for the widest usual unit, with room to be a little out of line."""
STREAM_BREADTH = 2.0
ROAD_BREADTH = 2.5
GAP = 1.0
"""The open ground left between full-sized pieces."""
TRIES = 30
CORNERS_APART = 8
"""Some corners of a piece are tried first, since most places are far from free."""
SHRINKING = 0.88
LEAST_SCALE = 0.002
MEANDERS = ((1.0, (30.0, 46.0)), (0.25, (14.0, 20.0)))
"""Each wave in a course: its size as a share of the swing, and its least and greatest length."""

RUNNING = (Ground.RIVER, Ground.STREAM, Ground.ROAD)
SHARES = {
    Ground.HILL: (1.12, 1.0),
    Ground.POND: (0.62, 0.5),
    Ground.BUILDING: (0.4, 0.28),
    Ground.BRIDGE: (0.6, 0.3),
    Ground.FORD: (0.6, 0.3),
    Ground.FIELD: (0.85, 0.55),
}
"""Length and breadth as shares of the piece size, for the kinds that do not simply fill it."""


def scatter(
    kinds: Sequence[Ground],
    width: float,
    height: float,
    seed: int,
    *,
    piece_size: tuple[float, float] = (12, 12),
    keep_clear: float = 6.0,
    river_breadth: float = 3.0,
) -> Terrain:
    """A table with one feature for each kind listed; `Ground.OPEN` adds nothing.

    Rivers, streams and roads run from the top edge to the bottom, so they never wall one army off
    from the other. Everything else stays `keep_clear` inches from those edges, and shrinks to fit.
    """
    # Only `random()` and `uniform()` are used: Python keeps their sequence from version to version.
    dice = random.Random(f"scatter {seed}")
    pieces: list[Piece] = []
    taken: list[BaseGeometry] = []
    running = sorted((kind for kind in kinds if kind in RUNNING), key=lambda _: dice.random())
    for number, kind in enumerate(running):
        lane = width * number / len(running), width * (number + 1) / len(running)
        breadth = {Ground.RIVER: river_breadth, Ground.STREAM: STREAM_BREADTH}.get(kind, ROAD_BREADTH)
        for part, shape in _course(kind, lane, height, breadth, dice):
            pieces += _pieces(part, shape)
            # A crossing is no use with a pond at the end of it.
            taken.append(shape if part is kind else shape.buffer(min(2.0, (lane[1] - lane[0]) / 16)))
    margin = min(keep_clear, height / 3)
    room = 0.0, margin, width, height - margin
    standing = [kind for kind in kinds if kind not in RUNNING and kind is not Ground.OPEN]
    # Sharing out a crowded table at the start keeps the last pieces from being specks.
    share = 0.6 * width * (height - 2 * margin) / (max(1, len(standing)) * piece_size[0] * piece_size[1])
    for kind in standing:
        shape = _place(usual_outline(kind, piece_size, dice), min(1.0, math.sqrt(share)), room, taken, dice)
        taken.append(shape)
        contours = hill_contours(shape, dice) if kind is Ground.HILL else [shape]
        for contour in contours:
            pieces += _pieces(kind, contour)
    return Terrain("Rolled terrain", width, height, tuple(pieces))


def _pieces(kind: Ground, shape: BaseGeometry) -> list[Piece]:
    """Rounding hides the last digits, in which one system's sines differ from another's."""
    return [Piece(kind, ring_of(part.exterior)) for part in polygons_of(shapely.set_precision(shape, 0.0001))]


def _course(
    kind: Ground, lane: tuple[float, float], height: float, breadth: float, dice: random.Random
) -> list[tuple[Ground, BaseGeometry]]:
    """A strip that winds down its own lane of the table, and its crossing if it is a river."""
    span = lane[1] - lane[0]
    breadth = min(breadth, span / 4)
    swing = min(1.2 if kind is Ground.ROAD else 2.6, span / 10, height / 12)
    inset = max(swing * 1.4 + breadth, span * 0.12)
    middle = dice.uniform(lane[0] + inset, lane[1] - inset)
    waves = [(swing * size, dice.uniform(*length), dice.uniform(0, math.tau)) for size, length in MEANDERS]

    def x_at(y: float) -> float:
        return middle + sum(size * math.sin(math.tau * y / length + phase) for size, length, phase in waves)

    steps = max(8, math.ceil(height))
    ys = [-breadth + (height + 2 * breadth) * step / steps for step in range(steps + 1)]
    strip = LineString([(x_at(y), y) for y in ys]).buffer(breadth / 2, quad_segs=2, cap_style="flat")
    if kind is not Ground.RIVER:
        return [(kind, strip)]
    y = height * dice.uniform(0.38, 0.62)
    if dice.random() < 0.5:
        reach = strip & shapely.box(lane[0], y - CROSSING_WIDTH / 2, lane[1], y + CROSSING_WIDTH / 2)
        # A hair wider than the river, so that rounding leaves no thread of deep water along the bank.
        return [(kind, strip), (Ground.FORD, reach.buffer(0.02, join_style="mitre"))]
    # The bridge lies square to the river, and reaches both banks however the river bends beneath it.
    ends = [(x_at(y + way * CROSSING_WIDTH / 2), y + way * CROSSING_WIDTH / 2) for way in (-1, 1)]
    chord = LineString(ends)
    under = shapely.get_coordinates(strip & chord.buffer(2 * breadth + swing, cap_style="flat"))
    half = float(shapely.distance(chord, shapely.points(under)).max()) + breadth / 5
    return [(kind, strip), (Ground.BRIDGE, chord.buffer(half, cap_style="flat"))]


def usual_outline(kind: Ground, size: tuple[float, float], dice: random.Random) -> BaseGeometry:
    """A full-sized shape about the origin."""
    long, broad = SHARES.get(kind, (1.0, 1.0))
    length, breadth = size[0] * long * dice.uniform(0.95, 1.12), size[1] * broad * dice.uniform(0.88, 1.02)
    if kind in (Ground.WALL, Ground.HEDGE):
        return shapely.box(-max(size) / 2, -0.3, max(size) / 2, 0.3)
    if kind in (Ground.BUILDING, Ground.BRIDGE, Ground.FORD, Ground.FIELD):
        return shapely.box(-length / 2, -breadth / 2, length / 2, breadth / 2)
    if kind is Ground.GULLY:
        length, breadth = max(size) * 1.4, min(size) * 0.28
        bend, phase = dice.uniform(0.25, 0.45) * breadth, dice.uniform(0, math.tau)
        outline = _blob(length, breadth, dice).exterior.coords
        return Polygon([(x, y + bend * math.sin(7 * x / length + phase)) for x, y in outline])
    return _blob(length, breadth, dice)


def _blob(length: float, breadth: float, dice: random.Random) -> Polygon:
    lobes = [
        (count, dice.uniform(0.4, 1) * 0.24 / count, dice.uniform(0, math.tau)) for count in (2, 3, 4, 5)
    ]
    points = []
    for step in range(48):
        angle = math.tau * step / 48
        radius = 0.5 + sum(size * math.sin(count * angle + phase) for count, size, phase in lobes) / 2
        points.append((length * radius * math.cos(angle), breadth * radius * math.sin(angle)))
    return Polygon(points)


def _place(
    outline: BaseGeometry,
    scale: float,
    room: Bounds,
    taken: list[BaseGeometry],
    dice: random.Random,
) -> BaseGeometry:
    """The outline, turned and moved into free room, and shrunk only as far as it must be."""
    xs, ys = shapely.get_coordinates(outline).T
    others = np.array(taken, dtype=object)
    shapely.prepare(others)
    while scale > LEAST_SCALE:
        for _ in range(TRIES):
            turn = dice.uniform(-0.9, 0.9)
            cos, sin = scale * math.cos(turn), scale * math.sin(turn)
            turned = np.column_stack([cos * xs - sin * ys, sin * xs + cos * ys])
            (left, top), (right, bottom) = turned.min(axis=0).tolist(), turned.max(axis=0).tolist()
            if right - left > room[2] - room[0] or bottom - top > room[3] - room[1]:
                continue
            x, y = (
                dice.uniform(room[0] - left, room[2] - right),
                dice.uniform(room[1] - top, room[3] - bottom),
            )
            if shapely.intersects_xy(others, *np.add(turned[::CORNERS_APART], (x, y)).T[..., None]).any():
                continue
            shape = Polygon(np.add(turned, (x, y)))
            if not shapely.dwithin(others, shape, GAP * scale).any():
                return shape
        scale *= SHRINKING
    return Polygon()


def hill_contours(foot: BaseGeometry, dice: random.Random) -> list[BaseGeometry]:
    """A hill's contours from the foot up. They close in on a summit a little off its middle."""
    if foot.is_empty:
        return []
    reach = math.sqrt(foot.area) * 0.1
    summit = foot.centroid.x + dice.uniform(-reach, reach), foot.centroid.y + dice.uniform(-reach, reach)
    shares = (1.0, 0.6) if dice.random() < 0.5 else (1.0, 0.72, 0.44)
    return [affinity.scale(foot, share, share, origin=summit) for share in shares]
