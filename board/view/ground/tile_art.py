"""Draws a map's own tile art."""

import io
import math
from collections.abc import Sequence

import numpy as np
import pygame

from board.table.geometry import bounds_of, rotate
from board.table.terrain import ArtLayer, MapArt, Picture, Tile
from board.view.ground.canvas import Canvas, Steps

LARGE = 640
"""Of a tile more pixels across than this, only the part in view is stretched."""


def cut_tiles(art: MapArt) -> list[pygame.Surface | None]:
    """Each tile, flipped and tinted, or None where its picture is damaged."""
    pictures = dict(enumerate(map(_open, art.pictures)))
    return [_cut(tile, pictures.get(tile.picture)) for tile in art.tiles]


def _open(picture: Picture) -> pygame.Surface | None:
    try:
        loaded = pygame.image.load(io.BytesIO(picture.file))
        see_through = pygame.Color(f"#{picture.see_through}") if picture.see_through else None
    except (pygame.error, ValueError):
        return None
    surface = pygame.Surface(loaded.size, pygame.SRCALPHA)
    surface.blit(loaded, (0, 0))
    if see_through is not None:
        matching = (pygame.surfarray.pixels3d(surface) == tuple(see_through)[:3]).all(axis=2)
        pygame.surfarray.pixels_alpha(surface)[matching] = 0
    return surface


def _cut(tile: Tile, picture: pygame.Surface | None) -> pygame.Surface | None:
    if picture is None or min(*tile.crop[2:], tile.width, tile.height) <= 0:
        return None
    if not picture.get_rect().contains(tile.crop):
        return None
    part = picture.subsurface(tile.crop)
    if tile.transposed:
        part = pygame.transform.flip(pygame.transform.rotate(part, 90), False, True)
    part = pygame.transform.flip(part, tile.flipped_x, tile.flipped_y)
    if min(tile.tint) < 255:
        part.fill(tile.tint, special_flags=pygame.BLEND_RGBA_MULT)
    # Otherwise the colour of clear pixels bleeds into their neighbours when the tile is stretched.
    return part.premul_alpha()


class TileArt:
    """One layer of stamps."""

    def __init__(
        self, layer: ArtLayer, tiles: Sequence[Tile], cuttings: Sequence[pygame.Surface | None]
    ) -> None:
        self._tiles = tiles
        self._cuttings = {number: cutting for number, cutting in enumerate(cuttings) if cutting is not None}
        self._stamps = [stamp for stamp in layer.stamps if stamp[0] in self._cuttings]
        self._middles = np.array([stamp[1:] for stamp in self._stamps]).reshape(-1, 2)
        sizes = [(tiles[number].width, tiles[number].height) for number, _, _ in self._stamps]
        self._halves = np.array(sizes).reshape(-1, 2) / 2

    def paint(self, canvas: Canvas) -> Steps:
        least, most = np.array(canvas.window[:2]), np.array(canvas.window[2:])
        reach = np.hypot(*self._halves.T)[:, None]
        seen = np.flatnonzero(((self._middles > least - reach) & (self._middles < most + reach)).all(axis=1))
        # The small nudge keeps two tiles from rounding their shared edge different ways.
        corners, ends = (
            np.floor(((self._middles + side * self._halves)[seen] - least) * canvas.scale + 0.5013).astype(
                int
            )
            for side in (-1, 1)
        )
        stretched: dict[tuple[int, int, int], pygame.Surface] = {}
        blits: list[tuple[pygame.Surface, tuple[int, int]]] = []
        for at, (left, top), (across, down) in zip(
            seen.tolist(), corners.tolist(), (ends - corners).tolist(), strict=True
        ):
            number, x, y = self._stamps[at]
            tile, key = self._tiles[number], (number, across, down)
            if across > LARGE or down > LARGE:
                blits += _part_in_view(canvas, tile, self._cuttings[number], x, y)
            elif across and down:
                if key not in stretched:
                    stretched[key] = _stretch(self._cuttings[number], (across, down), tile.rotation)
                    yield
                if tile.rotation:
                    left, top = stretched[key].get_rect(center=(canvas.x(x), canvas.y(y))).topleft
                blits.append((stretched[key], (left, top)))
        canvas.surface.fblits(blits, pygame.BLEND_PREMULTIPLIED)


def _stretch(cutting: pygame.Surface, size: tuple[int, int], rotation: float) -> pygame.Surface:
    stretched = pygame.transform.smoothscale(cutting, size)
    if rotation % 90 == 0:
        return pygame.transform.rotate(stretched, -rotation) if rotation else stretched
    # A clear border gives the turned edges something to fade into.
    bordered = pygame.Surface((size[0] + 4, size[1] + 4), pygame.SRCALPHA)
    bordered.blit(stretched, (2, 2), special_flags=pygame.BLEND_RGBA_ADD)
    return pygame.transform.rotozoom(bordered, -rotation, 1)


def _part_in_view(
    canvas: Canvas, tile: Tile, cutting: pygame.Surface, x: float, y: float
) -> list[tuple[pygame.Surface, tuple[int, int]]]:
    left, top, right, bottom = canvas.window
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    view = bounds_of(rotate(corner, -tile.rotation, (x, y)) for corner in corners)
    first_x, count_x, x0, x1 = _span(
        view[0], view[2], x - tile.width / 2, tile.width, cutting.width, canvas.scale
    )
    first_y, count_y, y0, y1 = _span(
        view[1], view[3], y - tile.height / 2, tile.height, cutting.height, canvas.scale
    )
    place = canvas.rect((x0, y0, x1, y1))
    if min(count_x, count_y, *place.size) <= 0:
        return []
    part = _stretch(cutting.subsurface(first_x, first_y, count_x, count_y), place.size, tile.rotation)
    if tile.rotation:
        middle = rotate(((x0 + x1) / 2, (y0 + y1) / 2), tile.rotation, (x, y))
        place = part.get_rect(center=(canvas.x(middle[0]), canvas.y(middle[1])))
    return [(part, place.topleft)]


def _span(
    least: float, most: float, start: float, length: float, pixels: int, scale: float
) -> tuple[int, int, float, float]:
    """Along one axis: the first pixel in view, how many are, and the inches between which they lie."""
    # In enlarging, the first and last pixels land on the very edges, so there is one step fewer.
    spare = 1 if 1 < pixels < length * scale else 0
    step = length / (pixels - spare)
    first = max(0, math.floor((least - start) / step))
    last = min(pixels - spare, math.ceil((most - start) / step))
    # A pixel far wider than the view is cut down to it.
    slack = 2 * LARGE / scale
    return (
        first,
        last - first + spare,
        max(start + first * step, least - slack),
        min(start + last * step, most + slack),
    )
