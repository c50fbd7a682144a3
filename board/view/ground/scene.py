"""Works out, once for each terrain, the layers that paint it."""

from collections.abc import Generator, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from board.table.polygons import polygons_of
from board.table.smoothing import smoothed
from board.table.terrain import CASTLE_KINDS, STRUCTURE_KINDS, Ground, Terrain
from board.view.ground import land, water
from board.view.ground.canopy import Trees
from board.view.ground.canvas import PaintLayer, Steps
from board.view.ground.flat_shapes import FlatShapes
from board.view.ground.grass import Grass
from board.view.ground.relief import Relief
from board.view.ground.structures import StructureModel, structures_of
from board.view.ground.textures import earth, ripples
from board.view.ground.tile_art import TileArt, cut_tiles

LAND = {
    Ground.FIELD: land.field,
    Ground.ROUGH: land.rough,
    Ground.MARSH: land.marsh,
    Ground.GULLY: land.gully,
    Ground.WOODS: land.woods,
    Ground.HEDGE: land.hedge,
}
NOTHING = Polygon()
SHADING = 0.5
"""About how many inches from a rim its banks and shades reach."""
RIM = "#1c2010"


def scene_of(terrain: Terrain) -> Generator[None, None, "GroundScene"]:
    """Builds it in steps the first time. It is then kept on the terrain, outside its fields."""
    kept: dict[str, GroundScene] = terrain.__dict__
    if "scene" not in kept:
        scene = GroundScene(terrain)
        yield from scene.build()
        kept["scene"] = scene
    return kept["scene"]


class GroundScene:
    """All that is painted on one table."""

    trees: Trees

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._kinds = [piece.kind for piece in terrain.pieces]
        self._shapes = [
            smoothed(Polygon(np.array(piece.outline), piece.holes), SHADING) for piece in terrain.pieces
        ]
        self._showing = self._uncovered()
        self.layers: list[PaintLayer] = []
        """From the bottom up, without the trees."""
        self.structures: list[StructureModel] = []
        self.hidden_rims: list[NDArray[np.float64]] = []
        """The lines that play depends on and that trees would hide."""

    def build(self) -> Steps:
        terrain, art = self._terrain, self._terrain.art
        cuttings = cut_tiles(art) if art else []
        # Terrain must never be invisible, so damaged art has every piece painted.
        whole = all(cutting is not None for cutting in cuttings)
        painted = [number for number, piece in enumerate(terrain.pieces) if not (piece.pictured and whole)]
        yield
        self.layers.append(Grass(terrain.width, terrain.height))
        start = 0
        for count, layer in enumerate((*(art.layers if art else ()), None)):
            end = layer.above if layer else len(terrain.pieces)
            numbers = [number for number in painted if start <= number < end]
            if numbers or not count:
                yield from self._add(numbers, on_grass=not count)
            if art and layer:
                self.layers.append(TileArt(layer, art.tiles, cuttings))
            start = end
        self._outline_art(set(painted))
        self._plant(painted)

    def _uncovered(self) -> list[BaseGeometry]:
        """What shows of each piece."""
        tree = shapely.STRtree(self._shapes)
        showing: list[BaseGeometry] = []
        for number, (kind, shape) in enumerate(zip(self._kinds, self._shapes, strict=True)):
            later = (n for n in tree.query(shape) if n > number and self._kinds[n] not in CASTLE_KINDS)
            over = [self._shapes[n] for n in later if self._kinds[n] is not kind]
            showing.append(shape - shapely.union_all(over) if over else shape)
        return showing

    def _of(self, kind: Ground, numbers: Sequence[int]) -> list[Polygon]:
        return [self._shapes[number] for number in numbers if self._kinds[number] is kind]

    def _add(self, numbers: Sequence[int], *, on_grass: bool) -> Steps:
        """Adds the layers for the pieces that lie between two layers of art."""
        parts: dict[Ground, list[Polygon]] = {kind: [] for kind in Ground}
        for number in numbers:
            parts[self._kinds[number]] += polygons_of(self._showing[number])
        areas = {kind: shapely.union_all(found) if found else NOTHING for kind, found in parts.items()}
        turf, soil, waters, shadows = FlatShapes(), FlatShapes(earth), FlatShapes(ripples), FlatShapes()
        size, contours = (self._terrain.width, self._terrain.height), self._of(Ground.HILL, numbers)
        standing: list[PaintLayer] = []
        if on_grass:
            bare = [
                area for kind, area in areas.items() if kind not in (Ground.OPEN, Ground.HILL, Ground.BAILEY)
            ]
            standing += land.meadow(shapely.box(0, 0, *size) - shapely.union_all(bare))
        else:
            soil.fill(areas[Ground.OPEN], "#708a44")
        standing += land.hills(turf, contours, areas[Ground.HILL], areas[Ground.OPEN])
        yield
        pools = {kind: areas[kind] for kind in water.SHALLOW_AND_DEEP if areas[kind]}
        wet = self._wet(pools, areas[Ground.BRIDGE], numbers)
        water.banks(soil, wet)
        standing += water.waters(waters, pools, wet)
        yield
        land.yards(soil, areas[Ground.BUILDING], areas[Ground.WALL])
        country = [
            area for kind, area in areas.items() if kind not in CASTLE_KINDS | {Ground.HILL, Ground.OPEN}
        ]
        if footings := shapely.union_all([areas[kind] for kind in STRUCTURE_KINDS]):
            land.castle_yard(soil, footings, areas[Ground.BAILEY] - shapely.union_all(country))
        if areas[Ground.ROAD]:
            standing += land.road(soil, areas[Ground.ROAD], shapely.union_all(self._of(Ground.ROAD, numbers)))
        for kind, painter in LAND.items():
            if areas[kind]:
                yield
                standing += painter(soil, areas[kind])
        water.puddles(waters, areas[Ground.MARSH])
        yield
        rims = FlatShapes()
        for contour in contours:
            rims.rim(contour, RIM, 0.62)
        for kind, area in areas.items():
            if kind not in (Ground.OPEN, Ground.HILL, *CASTLE_KINDS):
                rims.rim(area, RIM, 0.72)
        built = structures_of(
            areas[Ground.BRIDGE], areas[Ground.WALL], parts[Ground.BUILDING], wet, areas[Ground.RIVER]
        )
        for structure in built:
            structure.cast_shadow(shadows)
            yield
        self.structures += built
        self.layers += [
            turf,
            soil,
            Relief(size, contours, list(polygons_of(areas[Ground.GULLY]))),
            waters,
            shadows,
        ]
        self.layers += [*standing, rims, *built]

    def _wet(
        self, pools: dict[Ground, BaseGeometry], decks: BaseGeometry, numbers: Sequence[int]
    ) -> BaseGeometry:
        under = [shape & decks for kind in pools for shape in self._of(kind, numbers)] if decks else []
        wet = shapely.union_all(
            [NOTHING, *pools.values(), *(part for shape in under for part in polygons_of(shape))]
        )
        # Closes the hairline cracks that cutting and joining leave.
        return wet.buffer(0.001, join_style="mitre")

    def _outline_art(self, painted: set[int]) -> None:
        """Adds the true rims of the pieces that the map's own art shows."""
        shapes = FlatShapes()
        for number, kind in enumerate(self._kinds):
            if number not in painted and kind is not Ground.OPEN:
                shapes.rim(self._shapes[number] if kind is Ground.HILL else self._showing[number], RIM, 0.55)
        self.layers.append(shapes)

    def _plant(self, painted: Sequence[int]) -> None:
        woods = shapely.union_all(
            [NOTHING, *(self._showing[number] for number in painted if self._kinds[number] is Ground.WOODS)]
        )
        self.trees = Trees(woods)
        if woods:
            rims = [woods.boundary, *(hill.boundary & woods for hill in self._of(Ground.HILL, painted))]
            # The table's own edge needs no line.
            table = shapely.box(0, 0, self._terrain.width, self._terrain.height).buffer(-0.01)
            lines = shapely.get_parts([rim & table for rim in rims])
            self.hidden_rims = [shapely.get_coordinates(line) for line in lines if line.length]
