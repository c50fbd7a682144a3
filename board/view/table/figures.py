"""Figures on their bases. Red's are dark with a pale device, and Blue's pale with a dark one."""

from collections.abc import Iterable
from functools import lru_cache

import pygame
from pygame import Surface

from board.engine.state import State, Unit
from board.table.block import Block
from board.table.sides import Side
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.camera import Camera
from board.view.theme import Colour

LIVERY: dict[Side, tuple[Colour, Colour, Colour]] = {
    Side.RED: (theme.SIDES[Side.RED], (96, 22, 20), (255, 244, 228)),
    Side.BLUE: ((205, 224, 250), theme.SIDES[Side.BLUE], (18, 48, 112)),
}
"""Each side's field, rim and device."""
SHADOW: Colour = (44, 54, 30)


@lru_cache(maxsize=3000)
def base_sprite(icon: str, side: Side, size: tuple[int, int], heading: int, routed: bool = False) -> Surface:
    """Drawn large and shrunk, for smooth edges. The device leans by at most 45°, to stay readable."""
    fine = 2 if max(size) < 80 else 1
    field, rim, device = (theme.mix(it, (150, 146, 138), 0.55 * routed) for it in LIVERY[side])
    quarters, lean = divmod(heading + 45, 90)
    width, depth = (length * fine for length in size[:: -1 if quarters % 2 else 1])
    sprite = Surface((width + 4, depth + 4), pygame.SRCALPHA)
    sprite.fill((*rim, 0))
    rect, least = pygame.Rect(2, 2, width, depth), min(width, depth)
    edge = max(1, round(least * 0.06))
    pygame.draw.rect(sprite, rim, rect, border_radius=edge)
    pygame.draw.rect(sprite, field, rect.inflate(-2 * edge, -2 * edge), border_radius=edge)
    picture = theme.icon(icon, round(least * 0.82), device)
    sprite.blit(picture, picture.get_rect(center=rect.center))
    return pygame.transform.rotozoom(sprite, 45 - lean, 1 / fine)


def draw_block(
    pen: Pen, camera: Camera, block: Block, icon: str, side: Side, routed: bool, opacity: int = 255
) -> None:
    size = max(2, round(block.base[0] * camera.inch)), max(2, round(block.base[1] * camera.inch))
    for base in block.bases:
        sprite = base_sprite(icon, side, size, round(base.pose.heading) % 360, routed)
        x, y = camera.pixel(base.centre)
        sprite.set_alpha(opacity)
        pen.surface.blit(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)))
    if not routed:
        front, nose = block.pose, min(0.3, pen.px(9) / camera.inch)
        strokes.line(pen.surface, theme.CREAM, camera.pixels(block.front), pen.px(1.6))
        strokes.solid(
            pen.surface,
            theme.CREAM,
            camera.pixels([front.at(-nose, 0), front.at(0, nose), front.at(nose, 0)]),
        )


def draw_units(pen: Pen, camera: Camera, state: State, units: Iterable[Unit]) -> None:
    seen = [unit for unit in units if camera.rect(unit.block.bounds(1)).colliderect(camera.view)]
    for outline in (outline for unit in seen for outline in unit.block.outlines):
        strokes.solid(pen.surface, SHADOW, camera.pixels((x + 0.07, y + 0.1) for x, y in outline))
    for unit in seen:
        draw_block(pen, camera, unit.block, state.troop(unit).icon, unit.side, unit.routed)


def draw_ring(pen: Pen, camera: Camera, block: Block, colour: Colour, width: float = 2) -> None:
    outline = block.frame.shrunk(-pen.px(3.5) / camera.inch).outline
    strokes.line(pen.surface, colour, camera.pixels(outline), pen.px(width), closed=True)
