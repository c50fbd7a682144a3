"""A table's terrain as plain data: what a map reader makes and a save holds."""

from enum import StrEnum

from msgspec import Struct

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


Ring = tuple[Point, ...]


class Piece(Struct, frozen=True, omit_defaults=True):
    """One valid polygon of terrain. Each piece of hill is one contour."""

    kind: Ground
    outline: Ring
    holes: tuple[Ring, ...] = ()


class Zone(Struct, frozen=True):
    """Where a side may set up."""

    side: Side
    outline: Ring


class Terrain(Struct, frozen=True, omit_defaults=True, dict=True):
    """A whole table. Pieces are listed from the bottom up; bare table is open ground."""

    name: str
    width: float
    height: float
    pieces: tuple[Piece, ...] = ()
    zones: tuple[Zone, ...] = ()
