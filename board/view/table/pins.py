"""The markers that a referee has laid on the table."""

from collections.abc import Iterable

import pygame

from board.engine.state import Pin
from board.view import theme
from board.view.pen import Pen
from board.view.table.camera import Camera

RADIUS = 8
"""Pixels of the design."""


def draw_pins(pen: Pen, camera: Camera, pins: Iterable[Pin]) -> None:
    for pin in pins:
        x, y = map(round, camera.pixel(pin.at))
        if camera.view.collidepoint(x, y):
            for radius, colour in (RADIUS, theme.NIGHT), (RADIUS - 2, theme.CREAM), (2.5, theme.NIGHT):
                pygame.draw.aacircle(pen.surface, colour, (x, y), pen.px(radius))
            pen.tag(pin.label, within=camera.view, midbottom=(x, y - pen.px(RADIUS + 2)))
