"""Works out, once for each terrain, the layers that paint it."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from board.table.smoothing import smoothed
from board.table.survey import polygons_of
from board.table.terrain import Ground, Terrain
from board.view.ground import land, models, structures, water
from board.view.ground.canvas import PaintLayer
from board.view.ground.flat_shapes import FlatShapes
from board.view.ground.grass import Grain, Grass
from board.view.ground.scatter import Scatter
from board.view.ground.tile_art import TileArt, cut_tiles

LAND = {
    Ground.ROUGH: land.rough,
    Ground.MARSH: land.marsh,
    Ground.GULLY: land.gully,
    Ground.WOODS: land.woods,
}
NOTHING = Polygon()
SHADING = 0.5
"""About how many inches from a rim its banks and shades reach."""


def layers_of(terrain: Terrain) -> list[PaintLayer]:
    """The layers from the bottom up. They are cached on the terrain, outside its fields."""
    kept: dict[str, list[PaintLayer]] = terrain.__dict__
    if "paint_layers" not in kept:
        kept["paint_layers"] = _Scene(terrain).layers
    return kept["paint_layers"]


class _Scene:
    def __init__(self, terrain: Terrain) -> None:
        self._table = shapely.box(0, 0, terrain.width, terrain.height)
        self._kinds = [piece.kind for piece in terrain.pieces]
        self._shapes = [
            smoothed(Polygon(np.array(piece.outline), piece.holes), SHADING) for piece in terrain.pieces
        ]
        self._showing = self._uncovered()
        art = terrain.art
        cuttings = cut_tiles(art) if art else []
        # Terrain must never be invisible, so damaged art has every piece painted.
        whole = all(cutting is not None for cutting in cuttings)
        painted = [number for number, piece in enumerate(terrain.pieces) if not (piece.pictured and whole)]
        self.layers: list[PaintLayer] = [Grass(terrain.width, terrain.height, self._of(Ground.HILL, painted))]
        start = 0
        for count, layer in enumerate((*(art.layers if art else ()), None)):
            end = layer.above if layer else len(terrain.pieces)
            self._paint([number for number in painted if start <= number < end], on_grass=not count)
            if art and layer:
                self.layers.append(TileArt(layer, art.tiles, cuttings))
            start = end
        self._outline(set(painted))

    def _uncovered(self) -> list[BaseGeometry]:
        """What shows of each piece."""
        tree = shapely.STRtree(self._shapes)
        showing: list[BaseGeometry] = []
        for number, (kind, shape) in enumerate(zip(self._kinds, self._shapes, strict=True)):
            over = [self._shapes[n] for n in tree.query(shape) if n > number and self._kinds[n] is not kind]
            showing.append(shape - shapely.union_all(over) if over else shape)
        return showing

    def _of(self, kind: Ground, numbers: Sequence[int]) -> list[Polygon]:
        return [self._shapes[number] for number in numbers if self._kinds[number] is kind]

    def _paint(self, numbers: Sequence[int], *, on_grass: bool) -> None:
        """Paints the pieces that lie between two layers of art."""
        if not numbers and not on_grass:
            return
        parts: dict[Ground, list[Polygon]] = {}
        for number in numbers:
            parts.setdefault(self._kinds[number], []).extend(polygons_of(self._showing[number]))
        areas = {kind: shapely.union_all(found) for kind, found in parts.items() if found}
        shapes = FlatShapes()
        standing: list[PaintLayer] = []
        if not on_grass:
            shapes.fill(areas.get(Ground.OPEN, NOTHING), "#768b4e")
        contours = self._of(Ground.HILL, numbers)
        land.hills(shapes, contours, areas.get(Ground.OPEN, NOTHING))
        pools = {kind: areas[kind] for kind in water.SHALLOW_AND_DEEP if kind in areas}
        wet = self._wet(pools, areas.get(Ground.BRIDGE, NOTHING), numbers)
        water.banks(shapes, wet)
        if Ground.ROAD in areas:
            route = shapely.union_all(self._of(Ground.ROAD, numbers))
            standing += land.road(shapes, areas[Ground.ROAD], route)
        for kind, painter in LAND.items():
            if kind in areas:
                standing += painter(shapes, areas[kind])
        standing = water.waters(shapes, pools, wet) + standing
        for contour in contours:
            shapes.rim(contour, land.CONTOUR, 0.8)
        for deck in polygons_of(areas.get(Ground.BRIDGE, NOTHING)):
            structures.bridge(shapes, deck, wet)
        if Ground.WALL in areas:
            standing += structures.walls(shapes, areas[Ground.WALL])
        for roof in parts.get(Ground.BUILDING, ()):
            structures.building(shapes, roof)
        self.layers.append(shapes)
        if on_grass:
            bare = [area for kind, area in areas.items() if kind not in (Ground.OPEN, Ground.HILL)]
            self.layers += [
                Grain(),
                Scatter(models.TUFT, self._table - shapely.union_all([NOTHING, *bare]), 0.8, 0.2, 0.5),
            ]
        self.layers += standing

    def _wet(
        self, pools: dict[Ground, BaseGeometry], decks: BaseGeometry, numbers: Sequence[int]
    ) -> BaseGeometry:
        under = [shape & decks for kind in pools for shape in self._of(kind, numbers)] if decks else []
        wet = shapely.union_all(
            [NOTHING, *pools.values(), *(part for shape in under for part in polygons_of(shape))]
        )
        # Closes the hairline cracks that cutting and joining leave.
        return wet.buffer(0.001, join_style="mitre")

    def _outline(self, painted: set[int]) -> None:
        """Adds the rims that play depends on and that art or trees would hide."""
        shapes = FlatShapes()
        woods = [self._showing[number] for number in painted if self._kinds[number] is Ground.WOODS]
        canopy = shapely.union_all([NOTHING, *woods])
        for number, kind in enumerate(self._kinds):
            if number not in painted and kind is not Ground.OPEN:
                shapes.rim(
                    self._shapes[number] if kind is Ground.HILL else self._showing[number], "#1c2010", 0.55
                )
            elif kind is Ground.HILL and canopy:
                shapes.rim(self._shapes[number].boundary & canopy, "#e6dca0", 0.55)
        self.layers.append(shapes)
