"""Questions about the ground: what lies at a point, under an edge or along a path."""

import math
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import shapely
from shapely import Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from board.table.castle.castle import Castle
from board.table.geometry import Bounds, Outline, Point, along, between, bounds_of
from board.table.hills import levels_of
from board.table.polygons import polygons_of
from board.table.rim import Rim
from board.table.terrain import CASTLE_KINDS, STRUCTURE_KINDS, Ground, Terrain

GRAZE = 0.01
"""An edge that lies along the rim of a piece, or within this much of it, is not on the piece."""


class Patch(NamedTuple):
    """Ground of one kind that nothing covers. A patch of hill lies between two contours."""

    kind: Ground
    area: Polygon
    summit: Point | None = None


class Stretch(NamedTuple):
    """Part of a straight path, in inches from its start, that crosses one patch."""

    start: float
    end: float
    kind: Ground
    uphill: bool = False


class Survey:
    """The measurements of one terrain. Get one with `survey`, which keeps it for reuse."""

    def __init__(self, terrain: Terrain) -> None:
        self.width, self.height = terrain.width, terrain.height
        shapes = [(piece.kind, Polygon(piece.outline, piece.holes)) for piece in terrain.pieces]
        self.castle = Castle(terrain) if any(kind in STRUCTURE_KINDS for kind, _ in shapes) else None
        shapes = [(kind, shape) for kind, shape in shapes if kind not in CASTLE_KINDS]
        shapes += self.castle.ground() if self.castle else ()
        self.contours = sorted((shape for kind, shape in shapes if kind is Ground.HILL), key=shapely.area)
        self.levels = levels_of(self.contours)
        self.patches = list(self._uncovered(shapes))
        self._boxes = [(patch, Rim(patch.area), patch.area.bounds) for patch in self.patches]
        shapely.prepare([*self.contours, *self.levels, *(patch.area for patch in self.patches)])
        self.area = cache(self._area)
        # A unit's footing is asked about many times between its moves.
        self.ground_at = lru_cache(maxsize=1024)(self._ground_at)
        self.height_at = lru_cache(maxsize=1024)(self._height_at)

    def _uncovered(self, shapes: list[tuple[Ground, Polygon]]) -> Iterator[Patch]:
        tree = STRtree([shape for _, shape in shapes])
        showing: dict[Ground, list[BaseGeometry]] = {}
        for number, (kind, shape) in enumerate(shapes):
            above = [shapes[i][1] for i in tree.query(shape) if i > number and shapes[i][0] is not kind]
            showing.setdefault(kind, []).append(
                shape.difference(shapely.union_all(above)) if above else shape
            )
        for kind, parts in showing.items():
            area = shapely.union_all(parts)
            if kind is Ground.HILL:
                for contour in self.contours:  # innermost first
                    summit = contour.centroid.x, contour.centroid.y
                    yield from (Patch(kind, band, summit) for band in polygons_of(area.intersection(contour)))
                    area = area.difference(contour)
            elif kind is not Ground.OPEN:
                yield from (Patch(kind, part) for part in polygons_of(area))

    def _area(self, kinds: frozenset[str]) -> BaseGeometry:
        """All the ground of some kinds, as one shape."""
        area = shapely.union_all([patch.area for patch in self.patches if patch.kind in kinds])
        shapely.prepare(area)
        return area

    def _within(self, bounds: Bounds) -> list[tuple[Patch, Rim]]:
        """The patches whose own bounds meet some. Asking shapely costs more than looking through them."""
        left, top, right, bottom = bounds
        return [
            (patch, rim)
            for patch, rim, (x0, y0, x1, y1) in self._boxes
            if x0 <= right and left <= x1 and y0 <= bottom and top <= y1
        ]

    def any_within(self, bounds: Bounds, kinds: Container[str] | None = None) -> bool:
        """False only if there is surely no terrain, or none of some kinds, within some bounds."""
        near = self._within(bounds)
        return bool(near) and (kinds is None or any(patch.kind in kinds for patch, _ in near))

    def is_open(self, point: Point, inches: float) -> bool:
        """True only if there is surely no terrain within so many inches of a point."""
        bounds = bounds_of([point], inches)
        return not any(
            rim.within(bounds) or shapely.intersects_xy(patch.area, *point)
            for patch, rim in self._within(bounds)
        )

    def meets(self, kinds: frozenset[str], start: Point, end: Point) -> bool:
        """Whether a straight line touches ground of some kinds."""
        return self.any_within(bounds_of((start, end)), kinds) and bool(
            shapely.intersects(self.area(kinds), shapely.linestrings([start, end]))
        )

    def _ground_at(self, point: Point) -> Ground:
        near = self._within((*point, *point))
        return next(
            (patch.kind for patch, _ in near if shapely.intersects_xy(patch.area, *point)), Ground.OPEN
        )

    def _height_at(self, point: Point) -> int:
        """The number of hill contours around a point, whatever covers them."""
        return int(shapely.intersects_xy(self.contours, *point).sum()) if self.contours else 0

    def under(self, edges: Sequence[Outline], ways: Sequence[Point]) -> list[list[tuple[Ground, bool]]]:
        """For each edge: the kinds of ground under it, and whether its way over each is uphill."""
        found: list[list[tuple[Ground, bool]]] = [[] for _ in edges]
        near = self._within(bounds_of(end for edge in edges for end in edge))
        if not near:
            return found
        lines = shapely.linestrings([_ungrazed(edge) for edge in edges])
        for (kind, area, summit), _ in near:
            for edge in shapely.intersects(area, lines).nonzero()[0].tolist():
                (x, y), (dx, dy) = edges[edge][0], ways[edge]
                found[edge].append(
                    (kind, summit is not None and (summit[0] - x) * dx + (summit[1] - y) * dy > 0)
                )
        return found

    def stretches(self, edge: tuple[Point, Point], way: Point, inches: float) -> list[Stretch]:
        """What an edge passes over as it moves square to itself. The edge may be a single point.

        Stretches overlap where the edge is on two patches at once; open ground is left out.
        """
        near = self._within(bounds_of((*edge, along(edge[0], way, inches), along(edge[1], way, inches))))
        if not near or inches <= 0:
            return []
        left, breadth = edge[0], 0.0
        if math.dist(*edge) > 2 * GRAZE:
            one, other = _ungrazed(edge)
            breadth = (other[1] - one[1]) * way[0] - (other[0] - one[0]) * way[1]
            left, breadth = (one, breadth) if breadth > 0 else (other, -breadth)
        found = []
        for (kind, _, summit), rim in near:
            crest = (summit[0] - left[0]) * way[0] + (summit[1] - left[1]) * way[1] if summit else -math.inf
            for enter, leave in rim.passages(left, way, breadth):
                start, end = max(0.0, enter), min(inches, leave)
                top = min(max(start, crest), end)
                if top - start > 1e-6:
                    found.append(Stretch(start, top, kind, uphill=True))
                if end - top > 1e-6:
                    found.append(Stretch(top, end, kind))
        return found

    def rims(self, kinds: Container[str], bounds: Bounds) -> list[tuple[Ground, list[Outline]]]:
        """For each patch of some kinds, the segments within some bounds that fence it in."""
        return [
            (patch.kind, rim.within(bounds)) for patch, rim in self._within(bounds) if patch.kind in kinds
        ]


def _ungrazed(edge: Outline) -> tuple[Point, Point]:
    share = GRAZE / math.dist(*edge)
    return between(edge[0], edge[1], share), between(edge[0], edge[1], 1 - share)


def survey(terrain: Terrain) -> Survey:
    """The terrain's survey, made once and kept on it, outside its fields."""
    cache: dict[str, Survey] = terrain.__dict__
    if "survey" not in cache:
        cache["survey"] = Survey(terrain)
    return cache["survey"]
