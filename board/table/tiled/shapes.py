"""The ground that Tiled's objects and painted cells cover, in inches."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from board import limits
from board.read_file import Unreadable
from board.table.geometry import Point, rotate
from board.table.tiled.checks import Allowance, positive
from board.table.tiled.parsing import Parsed
from board.table.tiled.tiles import MapTile

QUARTER_SIDES = 16
"""With so many sides to a quarter, a round hill two feet across is true to 0.015 inch."""


class LayerFrame(NamedTuple):
    """How a layer's pixels lie on the table: inches to the pixel, and the layer's offset in pixels."""

    across: float
    down: float
    shift: Point = (0.0, 0.0)

    def inches(self, point: Point) -> Point:
        return (point[0] + self.shift[0]) * self.across, (point[1] + self.shift[1]) * self.down

    def laid(self, shape: BaseGeometry) -> BaseGeometry:
        return affinity.affine_transform(shape, (self.across, 0, 0, self.down, *self.inches((0, 0))))


class TilePlacement(NamedTuple):
    """Where a tile's picture lies, in a layer's pixels. It is turned about its middle."""

    middle: Point
    width: float
    height: float
    rotation: float = 0.0

    def shape(self) -> BaseGeometry:
        box = shapely.box(-self.width / 2, -self.height / 2, self.width / 2, self.height / 2)
        return affinity.translate(affinity.rotate(box, self.rotation, (0, 0)), *self.middle)


def tile_object_placing(thing: Parsed, tile: MapTile) -> TilePlacement:
    """A tile object's x and y are its anchor, and it turns about them."""
    width, height = abs(thing.width) or tile.size[0], abs(thing.height) or tile.size[1]
    x = thing.x + (0.5 - tile.anchor[0] + tile.shift[0] / tile.size[0]) * width
    y = thing.y + (0.5 - tile.anchor[1] + tile.shift[1] / tile.size[1]) * height
    return TilePlacement(rotate((x, y), thing.rotation, (thing.x, thing.y)), width, height, thing.rotation)


def points_of(thing: Parsed, frame: LayerFrame) -> list[Point]:
    # Given no points, pytmx would answer with a rectangle's.
    turned = thing.apply_transformations() if hasattr(thing, "points") else []
    return [frame.inches(point) for point in turned]


def object_shape(thing: Parsed, layer: Parsed, frame: LayerFrame) -> BaseGeometry:
    """An object that is not a tile. Points, text and things of no size give an empty shape."""
    if thing.shape in ("polygon", "polyline"):
        points = points_of(thing, frame)
        if thing.shape == "polygon":
            return shapely.make_valid(Polygon(_checked(points, 3)))
        breadth = positive(thing.properties.get("breadth", layer.properties.get("breadth")), "breadth", 1.0)
        return LineString(_checked(points, 2)).buffer(breadth / 2, quad_segs=8, cap_style="flat")
    if thing.shape in ("point", "text") or not thing.width or not thing.height:
        return Polygon()
    shape = affinity.translate(_upright(thing.shape, thing.width, thing.height), thing.x, thing.y)
    return frame.laid(affinity.rotate(shape, thing.rotation, (thing.x, thing.y)))


def _checked(points: Sequence[Point], fewest: int) -> Sequence[Point]:
    if len(points) > limits.TANGLED_POINTS and not LineString(points).is_simple:
        raise Unreadable(
            f"it crosses itself, and the limit for such a shape is {limits.TANGLED_POINTS} points"
        )
    return points if len(set(points)) >= fewest else []


def _upright(shape: str, width: float, height: float) -> BaseGeometry:
    if shape == "ellipse":
        circle = shapely.Point(1, 1).buffer(1, quad_segs=QUARTER_SIDES)
        return affinity.scale(circle, width / 2, height / 2, origin=(0, 0))
    if shape == "capsule":
        radius = min(abs(width), abs(height)) / 2
        x, y = abs(width) / 2 - radius, abs(height) / 2 - radius
        spine = LineString([(width / 2 - x, height / 2 - y), (width / 2 + x, height / 2 + y)])
        return spine.buffer(radius, quad_segs=QUARTER_SIDES)
    return shapely.box(0, 0, width, height)


def cells_shape(painted: NDArray[np.bool_], allowance: Allowance) -> BaseGeometry:
    """The ground under some cells, measured in cells."""
    steps = np.diff(np.pad(painted, ((0, 0), (1, 1))).astype(np.int8))
    rows, starts = np.nonzero(steps == 1)
    ends = np.nonzero(steps == -1)[1]
    allowance.check(limits.KEPT_POINTS, 4 * len(rows))
    return shapely.union_all(shapely.box(starts, rows, ends, rows + 1)).simplify(0)
