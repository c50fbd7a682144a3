"""The layer of things that are built: bridges, walls, towers and houses, with their shadows."""

import random
from collections.abc import Callable, Sequence
from functools import partial

import pygame
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Point
from board.table.polygons import polygons_of
from board.view.ground import bridges, houses, masonry
from board.view.ground.canvas import Canvas, Steps
from board.view.ground.flat_shapes import FlatShapes
from board.view.ground.light import SHADOW, SHADOW_COLOUR, SHADOW_OPACITY
from board.view.ground.mesh import Mesh

DETAIL_SCALE = 9
"""The pixels to the inch from which single stones and tiles are drawn."""
REACH = 2.0
"""The inches beyond its footprint that a structure may be drawn."""
BAND_PIXELS = 120_000


class StructureModel:
    """One bridge, wall or building. Its mesh is made when it first comes into view."""

    def __init__(
        self,
        footprint: Polygon,
        height: float,
        build: Callable[[Mesh, random.Random, Polygon], None],
        over: BaseGeometry | None = None,
    ) -> None:
        """If it stands `over` some water, and is level with the land, its shadow falls only there."""
        self.footprint, self._height, self._build, self._over = footprint, height, build, over
        self._meshes: dict[bool, Mesh] = {}

    @property
    def windows(self) -> list[Point]:
        """Its windows, if it has been painted."""
        return self._meshes[max(self._meshes)].windows if self._meshes else []

    def cast_shadow(self, shapes: FlatShapes) -> None:
        colour = "#" + bytes(SHADOW_COLOUR).hex()
        for reach in 0.85, 1.0:
            steps = [
                affinity.translate(self.footprint, SHADOW[0] * up, SHADOW[1] * up)
                for up in (self._height * reach / 2, self._height * reach)
            ]
            shadow = shapely.union_all(steps)
            shapes.fill(shadow & self._over if self._over else shadow, colour, SHADOW_OPACITY * 0.6)

    def paint(self, canvas: Canvas) -> Steps:
        left, top, right, bottom = self.footprint.bounds
        if not canvas.shows((left - REACH, top - REACH, right + REACH, bottom + REACH)):
            return
        detailed = canvas.scale >= DETAIL_SCALE
        if detailed not in self._meshes:
            mesh = Mesh(detailed)
            self._build(mesh, random.Random(f"{left:.1f} {top:.1f}"), self.footprint)
            self._meshes[detailed] = mesh
            yield
        mesh = self._meshes[detailed]
        for band, part in canvas.bands(canvas.rect(mesh.bounds).inflate(4, 4), BAND_PIXELS):
            picture = mesh.picture(canvas.scale, part[:2], band.size)
            canvas.surface.blit(picture, band, special_flags=pygame.BLEND_PREMULTIPLIED)
            yield


def structures_of(
    decks: BaseGeometry,
    walls: BaseGeometry,
    buildings: Sequence[Polygon],
    wet: BaseGeometry,
    rivers: BaseGeometry,
) -> list[StructureModel]:
    """In the order to paint them. A building that joins a rampart, or is no rectangle, is a tower."""
    built = []
    for deck in polygons_of(decks):
        build = partial(bridges.build_bridge, wet=wet, of_stone=deck.dwithin(rivers, 0.05))
        built.append(
            StructureModel(deck, bridges.CLEARANCE * 2, build, over=wet if deck.intersects(wet) else None)
        )
    built += [
        StructureModel(wall, masonry.wall_height(wall) * 1.4, masonry.build_wall)
        for wall in polygons_of(walls)
    ]
    ramparts = shapely.MultiPolygon([wall for wall in polygons_of(walls) if masonry.is_rampart(wall)])
    for plot in sorted(buildings, key=lambda plot: plot.centroid.y):
        if houses.is_house(plot) and not plot.dwithin(ramparts, 0.05):
            built.append(StructureModel(plot, houses.house_height(plot) * 1.5, houses.build_house))
        else:
            built.append(StructureModel(plot, masonry.tower_height(plot) * 1.3, masonry.build_tower))
    return built
