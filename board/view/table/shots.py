"""A burst or a ball's path on the table, as it is aimed and as it lands."""

import pygame

from board.engine.display import Sighting
from board.engine.events import Swept
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.auras import TINTS
from board.view.table.camera import Camera


def draw_swept(pen: Pen, camera: Camera, swept: Swept) -> None:
    """Solid where it kills, and a bare outline where it passes overhead. A cross marks each figure struck."""
    colour = TINTS.get(swept.tint, theme.ALARM)
    deadly = [camera.pixels(camera.elevation.laid_on(outline)) for outline in swept.deadly]
    strokes.wash(pen.surface, [(outline, colour, 135) for outline in deadly])
    for outline in swept.harmless:
        pygame.draw.aalines(pen.surface, theme.CREAM, True, camera.pixels(outline))
    for pixels in deadly:
        strokes.line(pen.surface, colour, pixels, pen.px(1.5), closed=True)
    arm = max(pen.px(3), 0.3 * camera.inch)
    for x, y in camera.pixels(map(camera.elevation.lifted, swept.struck)):
        for ink, width in (theme.NIGHT, 4), (theme.WHITE, 2):
            for way in arm, -arm:
                strokes.line(pen.surface, ink, [(x - arm, y - way), (x + arm, y + way)], pen.px(width))


def draw_sighting(pen: Pen, camera: Camera, sighting: Sighting, pointer: tuple[int, int]) -> None:
    start = camera.pixel(camera.elevation.lifted(sighting.swept.start))
    strokes.dashes(pen.surface, theme.WHITE, [start, pointer], pen.px(1.5))
    draw_swept(
        pen,
        camera,
        sighting.swept if sighting.order else Swept(sighting.swept.start, (), sighting.swept.harmless),
    )
    x, y = pointer[0] + round(4 * camera.inch), pointer[1] - pen.px(64)
    for text, fill in (sighting.note, theme.CREAM), (sighting.warning, theme.ALARM):
        if text:
            y = pen.tag(text, fill, style=theme.STRONG, within=camera.view, topleft=(x, y)).bottom + pen.px(3)


def outline_swept(pen: Pen, camera: Camera, swept: Swept) -> None:
    """Just the edge of the deadly ground, so that the players can see what a shot has caught."""
    for outline in swept.deadly:
        pygame.draw.aalines(
            pen.surface,
            TINTS.get(swept.tint, theme.ALARM),
            True,
            camera.pixels(camera.elevation.laid_on(outline)),
        )
