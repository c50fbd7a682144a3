"""Burning oil, wood and equipment, with their smoke. They are still, so that the window can idle."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface
from shapely import Point, Polygon

from board.engine.state import State, once_a_position
from board.table.geometry import Outline, bounds_of
from board.table.polygons import polygons_of
from board.table.terrain import ring_of
from board.view.effects.particles import Airbrush, luck_at, spots_in
from board.view.ground.light import LEAN
from board.view.ground.textures import noise
from board.view.pen import Pen
from board.view.table.camera import Projection
from board.view.table.elevation import castle_look
from board.view.theme import Colour
from rules.siege.equipment import PieceKind

INCH = 48
"""The pixels to the inch at which a fire is painted."""
PLUME = 4.2
"""Inches by which smoke rises above the flames."""
HEAT = (0.0, 0.16, 0.38, 0.64, 1.0)
HEAT_COLOURS = np.array([(130, 28, 14), (222, 70, 18), (255, 142, 28), (255, 208, 72), (255, 250, 210)])
TONGUES, MOST_FLAMES = 8, 130
SMOKES: tuple[Colour, ...] = (52, 46, 46), (78, 72, 70), (112, 106, 102), (150, 146, 142)
PITCH: Colour = (26, 18, 14)
EMBER: Colour = (255, 140, 36)
PIECE_HEIGHTS = {PieceKind.SIEGE_TOWER: 2.6, PieceKind.RAM: 1.1}


class Fire(NamedTuple):
    outline: Outline
    """What burns."""
    heights: tuple[float, float] = (0.0, 0.0)
    """The least and the greatest at which its flames begin."""
    is_oil: bool = False


@once_a_position
def fires_of(state: State) -> tuple[Fire, ...]:
    """From the back to the front."""
    return tuple(sorted(_fires(state), key=lambda fire: bounds_of(fire.outline)[3]))


def _fires(state: State) -> Iterator[Fire]:
    for pool in state.pools:
        yield Fire(pool.outline, is_oil=True)
    for piece in state.equipment.values():
        if piece.alight:
            yield Fire(piece.outline_at(state.pose_of(piece)), (0.2, PIECE_HEIGHTS.get(piece.kind, 0.7)))
    for part in castle_look(state).parts:
        if part.burning:
            yield (
                Fire(part.abatis, (0.2, 0.7))
                if part.abatis
                else Fire(part.outline, (part.height / 2, part.height))
            )


@cache
def _tongue(look: int) -> Surface:
    """One flame, whose foot is at the middle of its lower edge. Its heat is torn by noise toward the tip."""
    across, up = np.meshgrid(np.linspace(-1, 1, 48), np.linspace(1, -0.12, 96), indexing="ij")
    sway, tear = (
        noise(128, -2.6, 1 / 4)[np.ix_((np.arange(48) + start) % 128, np.arange(96) // 2 + 9 * look)]
        for start in (16 * look, 16 * look + 50)
    )
    rise = np.maximum(up, 0)
    width = 0.72 * (1 - rise) ** 0.8 * np.sqrt(np.clip((up + 0.12) / 0.3, 0, 1)) + 1e-3
    heat = (1 - ((across + 0.3 * sway * rise) / width) ** 2) * (1 - 0.7 * rise) + 0.3 * tear * rise - 0.05
    picture = Surface(heat.shape, pygame.SRCALPHA)
    channels = [np.interp(heat, HEAT, channel) for channel in HEAT_COLOURS.T]
    pygame.surfarray.pixels3d(picture)[:] = np.dstack(channels)
    pygame.surfarray.pixels_alpha(picture)[:] = 240 * np.clip(heat * 5, 0, 1)
    return picture


def draw_flame(brush: Airbrush, foot: tuple[float, float], height: float, inches: float, look: int) -> None:
    """A flame so many inches tall."""
    tall = inches * brush.camera.inch
    if tall >= 2:
        picture = pygame.transform.smoothscale(_tongue(look % TONGUES), (max(1, tall * 0.8), tall))
        x, y = brush.pixel(foot, height)
        brush.pen.surface.blit(picture, picture.get_rect(midbottom=(x, y + 0.1 * tall)))


def _extent(fire: Fire) -> tuple[float, float, float, float]:
    left, top, right, bottom = bounds_of(fire.outline, 1.2)
    return left, top - LEAN * (fire.heights[1] + PLUME + 1), right + PLUME * 0.7, bottom


def _canvas(fire: Fire) -> Airbrush:
    left, top, right, bottom = (side * INCH for side in _extent(fire))
    picture = Surface((right - left, bottom - top), pygame.SRCALPHA)
    return Airbrush(Pen(picture, 1), Projection((-round(left), -round(top)), INCH))


@lru_cache(maxsize=24)
def _slick(fire: Fire) -> Surface:
    """The oil itself, which shows exactly where the pool is."""
    brush, luck = _canvas(fire), luck_at(fire.outline[0])
    pool = Polygon(fire.outline).buffer(-0.3, join_style="mitre").buffer(0.28)
    for part in polygons_of(pool):
        pygame.draw.polygon(brush.pen.surface, (*PITCH, 190), brush.camera.pixels(ring_of(part.exterior)))
        for step in range(round(part.length / 0.16)):
            edge = part.exterior.interpolate(step * 0.16)
            brush.glow((edge.x, edge.y), 0, luck.uniform(0.14, 0.36), PITCH, 0.7)
    for spot in spots_in([fire.outline], 60, luck):
        if pool.buffer(-0.2).intersects(Point(spot)):
            brush.glow(spot, 0, luck.uniform(0.15, 0.5), EMBER, luck.uniform(0.15, 0.45))
    return brush.pen.surface


@lru_cache(maxsize=24)
def _blaze(fire: Fire) -> Surface:
    brush, luck, (low, high) = _canvas(fire), luck_at(fire.outline[1]), fire.heights
    count = max(6, min(MOST_FLAMES, round(5.5 * Polygon(fire.outline).area)))
    spots = sorted(spots_in([fire.outline], count, luck), key=lambda spot: spot[1])
    for spot in spots[:: max(1, count // 4)]:
        for step in reversed(range(16)):
            age = (step + luck.random()) / 16
            at = spot[0] + 0.55 * PLUME * age**1.6 + luck.uniform(-0.3, 0.3) * age, spot[1]
            shade = SMOKES[min(len(SMOKES) - 1, int(age * len(SMOKES) + luck.random() / 2))]
            brush.puff(at, high + 0.7 + PLUME * age, 0.34 + 0.75 * age, shade, 0.42 * (1 - age) ** 0.8)
    for spot in spots:
        height, inches = luck.uniform(low, high), luck.uniform(0.4, 0.8) + 0.75 * luck.random() ** 3
        brush.glow(spot, height + 0.3, inches * 0.9, EMBER, 0.13)
        draw_flame(brush, spot, height, inches, luck.randrange(TONGUES))
    for spot in spots[::2]:
        spark = brush.pixel((spot[0] + luck.uniform(0, 0.8), spot[1]), high + luck.uniform(1.2, 2.8))
        pygame.draw.aacircle(brush.pen.surface, (255, 206, 110), spark, 1.1)
    return brush.pen.surface


@lru_cache(maxsize=48)
def _stretched(picture: Surface, factor: float, part: tuple[int, int, int, int], smooth: bool) -> Surface:
    scale = pygame.transform.smoothscale_by if smooth else pygame.transform.scale_by
    return scale(picture.subsurface(part), factor)


def _draw(pen: Pen, camera: Projection, fire: Fire, picture: Surface, smooth: bool) -> None:
    """A small picture is stretched whole, which serves for panning. Of a large one, what is in sight."""
    whole, factor, part = camera.rect(_extent(fire)), camera.inch / INCH, _used(picture)
    if factor > 2:
        seen = whole.clip(pen.surface.get_clip()).move(-whole.x, -whole.y)
        part = part.clip(Rect([side / factor for side in seen]).inflate(4, 4))
    if part and whole.colliderect(pen.surface.get_clip()):
        stretched = _stretched(picture, factor, (part.x, part.y, part.width, part.height), smooth)
        pen.surface.blit(stretched, (whole.x + round(part.x * factor), whole.y + round(part.y * factor)))


@lru_cache(maxsize=48)
def _used(picture: Surface) -> Rect:
    return picture.get_bounding_rect(3)


def draw_oil(pen: Pen, camera: Projection, state: State) -> None:
    for fire in fires_of(state):
        if fire.is_oil:
            _draw(pen, camera, fire, _slick(fire), smooth=True)


def draw_fires(pen: Pen, camera: Projection, state: State, smooth: bool = True) -> None:
    """Over the figures. While the zoom is changing, they need not be `smooth`."""
    for fire in fires_of(state):
        _draw(pen, camera, fire, _blaze(fire), smooth)
