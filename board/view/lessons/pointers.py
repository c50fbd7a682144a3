"""What a lesson draws on the table: the move that it asks for, and the things that it points at."""

import pygame

from board.engine.state import State
from board.lessons.directions import DirectedOrder
from board.lessons.script import PlayedStep
from board.table.geometry import Point
from board.view import theme
from board.view.pen import Pen
from board.view.table.arrows import draw_arrow, draw_pointing
from board.view.table.camera import Camera
from board.view.table.figures import draw_ghosts, draw_ring


def draw_subject(pen: Pen, camera: Camera, state: State, subject: str | Point) -> None:
    if not isinstance(subject, str):
        pixel = camera.pixel(camera.elevation.lifted(subject))
        pygame.draw.aacircle(pen.surface, theme.BRASS, pixel, pen.px(14), pen.px(3))
        draw_pointing(pen, pixel, camera.view, pen.px(20))
    elif unit := state.units.get(subject):
        rect = camera.rect(camera.elevation.shown(unit.block).bounds())
        draw_ring(pen, camera, unit.block, theme.BRASS, 3)
        draw_pointing(pen, rect.center, camera.view, rect.width / 2 + pen.px(12))


def draw_marks(pen: Pen, camera: Camera, state: State, played: PlayedStep) -> None:
    """What a step points at, and its arrows."""
    for subject in played.point:
        draw_subject(pen, camera, state, subject)
    for arrow in played.arrows:
        draw_arrow(pen, camera.pixels(arrow), theme.BRASS, 7)


def draw_task(pen: Pen, camera: Camera, state: State, directed: DirectedOrder) -> None:
    if directed.plan:
        draw_ghosts(pen, camera, state, directed.plan.ghosts, opacity=110)
        for ghost in directed.plan.ghosts:
            draw_ring(pen, camera, ghost.block, theme.BRASS, 2)
            path = [pose.point for pose in ghost.track[:-1]] + [ghost.block.centre]
            draw_arrow(pen, camera.pixels(map(camera.elevation.lifted, path)), theme.BRASS)
    if not directed.plan and (subject := directed.target or directed.at):
        draw_subject(pen, camera, state, subject)
