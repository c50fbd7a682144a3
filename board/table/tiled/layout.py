"""Builds up a table's pieces and zones from shapes that are named by their kind."""

import difflib
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from board import limits
from board.table.polygons import polygons_of
from board.table.sides import Side
from board.table.terrain import CASTLE_KINDS, DERIVED_KINDS, Ground, Piece, Works, Zone, ring_of
from board.table.tiled.checks import Allowance, quoted
from board.table.tiled.shapes import LayerFrame

GROUNDS = {ground.value: ground for ground in Ground if ground not in DERIVED_KINDS}
SIDES = {side.value: side for side in Side}
SCENERY = "scenery"
PLAIN = Works()
PRECISION = 0.0001
OVERHANG = 48.0
"""Pieces may hang over the table's edge by so many inches, so that a hill there keeps its summit."""


def is_kind(text: str) -> bool:
    return text.strip().casefold() in (*GROUNDS, *SIDES, SCENERY)


class Origin(NamedTuple):
    """The thing on a map that gave a piece or a zone."""

    layer: tuple[int, ...]
    """The layer's number in each group that it lies in."""
    frame: LayerFrame
    thing: int | None = None
    """An object's number in its layer. With none, it was painted in cells."""
    is_tile: bool = False
    is_clipped: bool = False
    """Part of it lay too far off the table to be kept."""


class Layout:
    def __init__(self, width: float, height: float, allowance: Allowance, warnings: list[str]) -> None:
        self.pieces: list[Piece] = []
        self.zones: list[Zone] = []
        self.piece_origins: list[Origin] = []
        self.zone_origins: list[Origin] = []
        self.painted = 0
        """How many pieces there are up to the last that has no art of its own."""
        self._table = shapely.box(0, 0, width, height)
        self._surround = self._table.buffer(OVERHANG, join_style="mitre")
        self._allowance, self._warnings = allowance, warnings
        self._unknown = {SCENERY}

    def counts(self, kind: str) -> bool:
        """Whether a kind matters to play. One that is unknown earns a warning, once."""
        word = kind.strip().casefold()
        if word in GROUNDS or word in SIDES:
            return True
        if word not in self._unknown:
            self._unknown.add(word)
            near = difflib.get_close_matches(word, [*GROUNDS, *SIDES], n=1, cutoff=0.7)
            hint = f' Did you mean "{near[0]}"?' if near else ""
            what = f"{quoted(kind.strip())} is not a kind of terrain" if word else "Something has no kind"
            self._warnings.append(f"{what}, so it is only scenery.{hint}")
        return False

    def counts_as_tile(self, kind: str) -> bool:
        """A castle's parts must be drawn as shapes."""
        if (word := kind.strip().casefold()) in CASTLE_KINDS:
            self._warnings.append(f"Tiles of the class {quoted(word)} are only scenery. Draw it as a shape.")
            return False
        return self.counts(kind)

    def add(
        self,
        kind: str,
        shape: BaseGeometry,
        origin: Origin,
        *,
        pictured: bool,
        name: str = "",
        works: Works = PLAIN,
    ) -> None:
        """Lays a shape, of a kind that counts, over all that came before."""
        word = kind.strip().casefold()
        if not shape.intersects(self._table) or shape.touches(self._table):
            self._warnings.append(f"Some {quoted(word)} lies off the table, and is left out.")
            return
        bounds = self._table if word in SIDES else self._surround
        area = shapely.MultiPolygon(list(polygons_of(shape)))
        kept = area if bounds.contains(area) else shapely.MultiPolygon(list(polygons_of(area & bounds)))
        origin = origin._replace(is_clipped=kept is not area)
        with np.errstate(all="ignore"):  # a sliver makes GEOS divide by zero, harmlessly
            rounded = shapely.set_precision(kept, PRECISION)
        for polygon in polygons_of(rounded):
            self._allowance.spend(limits.KEPT_POINTS, int(shapely.get_num_coordinates(polygon)))
            if word in SIDES:
                self.zones.append(Zone(SIDES[word], ring_of(polygon.exterior)))
                self.zone_origins.append(origin)
            else:
                holes = tuple(map(ring_of, polygon.interiors))
                self.pieces.append(
                    Piece(GROUNDS[word], ring_of(polygon.exterior), holes, pictured, name, works)
                )
                self.piece_origins.append(origin)
                self.painted = self.painted if pictured else len(self.pieces)

    def check_crossings(self) -> None:
        """Tiled draws shapes see-through, so a bridge under its river looks the same as one over it."""
        wet = [
            (n, piece) for n, piece in enumerate(self.pieces) if piece.kind in (Ground.STREAM, Ground.RIVER)
        ]
        waters = shapely.STRtree([Polygon(piece.outline, piece.holes) for _, piece in wet])
        for number, piece in enumerate(self.pieces):
            if piece.kind in (Ground.BRIDGE, Ground.FORD):
                crossing = Polygon(piece.outline, piece.holes).buffer(-0.01)
                for over, water in (wet[found] for found in waters.query(crossing, predicate="intersects")):
                    if over > number:
                        self._warnings.append(
                            f"A {piece.kind} lies under the {water.kind}, so it is no crossing."
                            " Move it to a higher layer."
                        )
