"""The trees. They are drawn last and apart from the ground, so that they can thin out over troops."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import pygame
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Point
from board.table.polygons import polygons_of
from board.view.ground.canvas import Canvas, Steps
from board.view.ground.models import ModelSprites, sprites_of
from board.view.ground.plants import TREE
from board.view.ground.scatter import Scatter

SPACING, INSET = 1.45, 0.62
CROWN_RISE, CROWN_RADIUS = 1.2, 0.95
"""About how many inches up the screen from its foot a crown's middle is drawn, and its size."""
FIGURE_RISE = 0.5
THINNED_OPACITY = 0.3


class Trees(Scatter):
    """Where the trees of a table's woods stand. Their crowns, as well as their feet, keep to the wood."""

    def __init__(self, woods: BaseGeometry) -> None:
        room = woods & affinity.translate(woods, 0, CROWN_RISE)
        # A belt too narrow for that still has its trees.
        narrow = [part for part in polygons_of(woods) if not part.intersects(room.buffer(-INSET))]
        super().__init__(TREE, shapely.union_all([room, *narrow]), SPACING, INSET, lined=True)

    @cached_property
    def _crowns(self) -> shapely.STRtree:
        return shapely.STRtree(np.asarray(shapely.points(self.places - (0, CROWN_RISE - FIGURE_RISE / 2))))

    def over(self, outlines: Iterable[Sequence[Point]]) -> frozenset[int]:
        """The numbers of the trees that would be drawn over troops who stand within these outlines."""
        if not len(self.places):
            return frozenset()
        bases = np.array([shapely.Polygon(outline) for outline in outlines], object)
        return frozenset(self._crowns.query(bases, "dwithin", CROWN_RADIUS + FIGURE_RISE / 2)[1].tolist())


class Canopy:
    """The trees that show in one window, as sprites."""

    def __init__(self, trees: Trees, canvas: Canvas) -> None:
        self._trees, self._scale = trees.in_view(canvas), canvas.scale
        self._whole: dict[int, ModelSprites] = {}
        self._thinned: dict[int, ModelSprites] = {}

    def prepare(self) -> Steps:
        for look in {look for _, look, _, _ in self._trees}:
            self._whole[look] = sprites_of(TREE, look, self._scale)
            yield

    def _sprites(self, look: int, thinned: bool) -> ModelSprites:
        if thinned and look not in self._thinned:
            self._thinned[look] = ModelSprites(
                *(sprite.faded(THINNED_OPACITY) for sprite in self._whole[look])
            )
        return (self._thinned if thinned else self._whole)[look]

    def draw(self, surface: pygame.Surface, thinned: frozenset[int]) -> None:
        trees = [(self._sprites(look, number in thinned), x, y) for number, look, x, y in self._trees]
        surface.fblits([sprites.shadow.at(x, y) for sprites, x, y in trees], pygame.BLEND_PREMULTIPLIED)
        surface.fblits([sprites.body.at(x, y) for sprites, x, y in trees], pygame.BLEND_PREMULTIPLIED)
