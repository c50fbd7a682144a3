"""A table's terrain as plain data: what a map reader makes and a save holds."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from shapely import LinearRing, Polygon

from board.limits import FARTHEST, GREATEST_NUMBER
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
    CURTAIN = "curtain"
    EARTHWORK = "earthwork"
    PALISADE = "palisade"
    TOWER = "tower"
    GATE = "gate"
    STAIRS = "stairs"
    BAILEY = "bailey"
    """The inside of a castle. It covers no other ground."""
    BREACH = "breach"
    ABATIS = "abatis"
    DOOR = "door"


RAMPARTS = frozenset({Ground.CURTAIN, Ground.EARTHWORK, Ground.PALISADE})
MASONRY = RAMPARTS | {Ground.TOWER}
"""What has a top to stand on."""
STRUCTURE_KINDS = MASONRY | {Ground.GATE}
CASTLE_KINDS = STRUCTURE_KINDS | {Ground.STAIRS, Ground.BAILEY}
DERIVED_KINDS = frozenset({Ground.BREACH, Ground.ABATIS, Ground.DOOR})
"""These come of a castle's state, and no piece is of one."""
COUNTRY_KINDS = tuple(kind for kind in Ground if kind not in CASTLE_KINDS | DERIVED_KINDS)


Ring = tuple[Point, ...]


def ring_of(ring: LinearRing) -> Ring:
    return tuple((x, y) for x, y in ring.coords[:-1])


def is_area(outline: Ring, holes: Sequence[Ring] = ()) -> bool:
    """Whether rings make a valid polygon that is not absurdly far from the table."""
    rings = outline, *holes
    near = all(abs(x) <= FARTHEST and abs(y) <= FARTHEST for ring in rings for x, y in ring)
    return near and min(map(len, rings)) >= 3 and bool(Polygon(outline, holes).is_valid)


Whole = Annotated[int, Meta(ge=0, le=GREATEST_NUMBER)]


class Works(Struct, frozen=True, omit_defaults=True):
    """What a map says of one part of a castle. 0 or None leaves a number at its kind's own."""

    defense: Whole = 0
    damage: Whole = 0
    level: Annotated[int, Meta(ge=0, le=2)] = 0
    rocks: Whole | None = None
    oil: Whole = 0
    wood: bool = False
    slits: bool = False
    open: bool = False


class CastleState(Struct, frozen=True, omit_defaults=True):
    """What a battle has done to a castle's shape. Each is a list of structures' ids."""

    breached: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()
    """The breaches that have an abatis."""
    gates_worked: tuple[str, ...] = ()
    """The gates that are open if the map has them shut, or the reverse."""


class Piece(Struct, frozen=True, omit_defaults=True):
    """One valid polygon of terrain. Each piece of hill is one contour."""

    kind: Ground
    outline: Ring
    holes: tuple[Ring, ...] = ()
    pictured: bool = False
    """The map's own art shows this piece, so it needs no painting."""
    name: str = ""
    works: Works = Works()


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
    castle_state: CastleState = CastleState()
    single_figures: bool = False
    """It is played at 1:1, where men walk up stairs and through a tower's doors."""
