"""The castle in one window onto the table, as a sprite for each part. A hit repaints only what it struck."""

import math

import pygame
from pygame import Rect, Surface

from board.table.geometry import bounds_of
from board.table.terrain import Ground
from board.view.ground.canvas import Canvas, Steps, finish
from board.view.ground.castle.building import mesh_of, shadow_mesh
from board.view.ground.castle.parts import CastleLook, CastlePart, StairFlight
from board.view.ground.light import SHADOW_OPACITY
from board.view.ground.models import ScenerySprite
from board.view.ground.structures import BAND_PIXELS, DETAIL_SCALE
from board.view.ground.textures import apply_texture, grit

SHADOW_SCALE = 9
"""Shadows are drawn at no more pixels to the inch than this, and so are soft when they are stretched."""
REACH = 4.0
"""The inches beyond its footprint that a part may be drawn."""
TILE = 160
"""Pixels. The shadows are kept as tiles, so that the empty ones cost nothing."""

Sprites = list[tuple[Surface, tuple[int, int]]]


def _depth(part: CastlePart | StairFlight) -> float:
    """Of two that overlap on the screen, that with the greater is drawn over the other."""
    if isinstance(part, StairFlight):
        return part.foot.at(0, part.length / 2)[1]
    return part.pose.y + (0.3 if part.kind is Ground.TOWER and not part.fallen else 0.0)


class CastleLayer:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._look: CastleLook | None = None
        self._shadows: Sprites = []
        self._parts: dict[CastlePart | StairFlight, Sprites] = {}

    def prepare(self, look: CastleLook) -> Steps:
        """Paints the parts that look otherwise than they did."""
        if look == self._look:
            return
        canvas, parts = self._canvas, {}
        standing: list[CastlePart | StairFlight] = [*look.parts, *look.flights]
        for part in sorted(standing, key=_depth):
            outline = (
                part.foot.box(part.width, -part.length) if isinstance(part, StairFlight) else part.outline
            )
            if part in self._parts:
                parts[part] = self._parts[part]
            elif canvas.shows(bounds_of(outline, REACH)):
                mesh, parts[part] = mesh_of(part, canvas.scale >= DETAIL_SCALE), []
                yield
                for band, window in canvas.bands(canvas.rect(mesh.bounds).inflate(4, 4), BAND_PIXELS // 2):
                    picture = mesh.picture(canvas.scale, window[:2], band.size)
                    apply_texture(Canvas(picture, canvas.scale, window), grit)
                    parts[part].append((picture, band.topleft))
                    yield
        self._shadows = self._cast_shadows(look)
        self._look, self._parts = look, parts

    def _cast_shadows(self, look: CastleLook) -> Sprites:
        canvas, mesh = self._canvas, shadow_mesh(look)
        coarse = min(canvas.scale, SHADOW_SCALE)
        margin = 2 * math.ceil(canvas.scale / coarse)
        area = canvas.rect(mesh.bounds).inflate(margin, margin).clip(canvas.surface.get_clip())
        if not (area and look.parts):
            return []
        corner = canvas.window[0] + area.x / canvas.scale, canvas.window[1] + area.y / canvas.scale
        size = math.ceil(area.width * coarse / canvas.scale), math.ceil(area.height * coarse / canvas.scale)
        small = ScenerySprite(mesh.picture(coarse, corner, size), (0, 0)).faded(SHADOW_OPACITY * 1.15).picture
        whole, tiles = pygame.transform.smoothscale_by(small, canvas.scale / coarse), []
        for x in range(0, whole.width, TILE):
            for y in range(0, whole.height, TILE):
                tile = whole.subsurface(Rect(x, y, TILE, TILE).clip(whole.get_rect()))
                if used := tile.get_bounding_rect():
                    tiles.append((tile.subsurface(used).copy(), (area.x + x + used.x, area.y + y + used.y)))
        return tiles

    def draw(self, surface: Surface, look: CastleLook) -> None:
        finish(self.prepare(look))
        surface.fblits(self._shadows, pygame.BLEND_PREMULTIPLIED)
        for sprites in self._parts.values():
            surface.fblits(sprites, pygame.BLEND_PREMULTIPLIED)
