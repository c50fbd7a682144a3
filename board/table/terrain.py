"""A table's terrain as plain data: what a map reader makes and a save holds."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct
from shapely import LinearRing, Polygon

from board.limits import FARTHEST
from board.table.geometry import Point
from board.table.sides import Side


class Ground(StrEnum):
    OPEN = "open"
    HILL = "hill"
    WOODS = "woods"
    ROUGH = "rough"
    MARSH = "marsh"
    GULLY = "gully"
    STREAM = "stream"
    RIVER = "river"
    POND = "pond"
    ROAD = "road"
    BRIDGE = "bridge"
    FORD = "ford"
    WALL = "wall"
    BUILDING = "building"
    HEDGE = "hedge"
    FIELD = "field"


Ring = tuple[Point, ...]


def ring_of(ring: LinearRing) -> Ring:
    return tuple((x, y) for x, y in ring.coords[:-1])


def is_area(outline: Ring, holes: Sequence[Ring] = ()) -> bool:
    """Whether rings make a valid polygon that is not absurdly far from the table."""
    rings = outline, *holes
    near = all(abs(x) <= FARTHEST and abs(y) <= FARTHEST for ring in rings for x, y in ring)
    return near and min(map(len, rings)) >= 3 and bool(Polygon(outline, holes).is_valid)


class Piece(Struct, frozen=True, omit_defaults=True):
    """One valid polygon of terrain. Each piece of hill is one contour."""

    kind: Ground
    outline: Ring
    holes: tuple[Ring, ...] = ()
    pictured: bool = False
    """The map's own art shows this piece, so it needs no painting."""
    name: str = ""


class Zone(Struct, frozen=True):
    """Where a side may set up."""

    side: Side
    outline: Ring


class Picture(Struct, frozen=True, omit_defaults=True):
    """An image file's bytes, and the colour in it (`rrggbb`) that stands for nothing, if any."""

    file: bytes
    see_through: str = ""


class Tile(Struct, frozen=True, omit_defaults=True):
    """Part of a picture as it lies on the table.

    `crop` is left, top, width and height in the picture's pixels. That part is transposed, flipped,
    stretched to `width` by `height` inches and turned clockwise about its middle, in that order.
    """

    picture: int
    crop: tuple[int, int, int, int]
    width: float
    height: float
    transposed: bool = False
    flipped_x: bool = False
    flipped_y: bool = False
    rotation: float = 0.0
    tint: tuple[int, int, int, int] = (255, 255, 255, 255)


Stamp = tuple[int, float, float]
"""A tile's number, and the x and y of its middle."""


class ArtLayer(Struct, frozen=True):
    """Stamps from the bottom up, over the first `above` pieces and under any later that are painted."""

    above: int
    stamps: tuple[Stamp, ...]


class MapArt(Struct, frozen=True):
    """A map's own tile art, whole, so that a save draws it without the map's files."""

    pictures: tuple[Picture, ...]
    tiles: tuple[Tile, ...]
    layers: tuple[ArtLayer, ...]


class Terrain(Struct, frozen=True, omit_defaults=True, dict=True):
    """A whole table. Pieces are listed from the bottom up; bare table is open ground."""

    name: str
    width: float
    height: float
    pieces: tuple[Piece, ...] = ()
    zones: tuple[Zone, ...] = ()
    art: MapArt | None = None
