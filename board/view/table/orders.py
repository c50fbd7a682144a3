"""Written orders on the table: their ghosts and paths, and the mark of the half-move."""

from collections.abc import Iterable, Sequence

import pygame
import shapely
from shapely import LineString
from shapely.ops import substring

from board.engine.events import Plotted
from board.engine.movement.drag import Ghost
from board.engine.state import State, Unit
from board.engine.written_orders import OrderSketch
from board.table.geometry import Point
from board.table.sides import Side
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.arrows import draw_arrow
from board.view.table.camera import Camera
from board.view.table.figures import draw_ghosts, draw_ring

GHOST_OPACITY = 140
SHORTEST_PATH = 0.5
"""Inches of a path that are worth an arrow."""
HALF = theme.TextStyle(theme.BOLD, 14)


def ink_of(side: Side) -> theme.Colour:
    return theme.mix(theme.SIDES[side], theme.WHITE, 0.45)


def _draw_path(pen: Pen, camera: Camera, points: Iterable[Point], unit: Unit, charge: bool) -> None:
    """A charge is in brass."""
    colour, pixels = (
        theme.BRASS if charge else ink_of(unit.side),
        camera.pixels(map(camera.elevation.lifted, points)),
    )
    draw_arrow(pen, pixels, colour, 1.5 if unit.figures == 1 else 3)


def draw_half_move(pen: Pen, camera: Camera, ghost: Ghost) -> None:
    """A bar where the front will be at the half-move. A single figure has only a dot."""
    if ghost.half is None:
        return
    half = camera.elevation.shown(ghost.half)
    x, y = camera.pixel(half.pose.point)
    if ghost.block.figures == 1:
        pygame.draw.aacircle(pen.surface, theme.NIGHT, (x, y), pen.px(4))
        pygame.draw.aacircle(pen.surface, theme.CREAM, (x, y), pen.px(2.5))
        return
    strokes.line(pen.surface, theme.NIGHT, camera.pixels(half.front), pen.px(4))
    strokes.line(pen.surface, theme.CREAM, camera.pixels(half.front), pen.px(2))
    pygame.draw.aacircle(pen.surface, theme.NIGHT, (x, y), pen.px(10))
    pygame.draw.aacircle(pen.surface, theme.CREAM, (x, y), pen.px(8.5))
    pen.text("½", HALF, theme.NIGHT, center=(round(x), round(y)))


def draw_sketches(pen: Pen, camera: Camera, state: State, sketches: Sequence[OrderSketch]) -> None:
    """What lies on the table, under the units' labels."""
    ghosts = [sketch.ghost for sketch in sketches if sketch.ghost]
    for ghost in ghosts:
        draw_ring(pen, camera, ghost.block, ink_of(state.units[ghost.unit].side), 1)
    draw_ghosts(pen, camera, state, ghosts, GHOST_OPACITY)
    for sketch in sketches:
        unit = state.units[sketch.unit]
        if sketch.ghost:
            _draw_path(pen, camera, (pose.point for pose in sketch.ghost.track), unit, sketch.charge)
            draw_half_move(pen, camera, sketch.ghost)
        start = (sketch.ghost.half or unit.block) if sketch.ghost else unit.block
        for point, colour in (sketch.shot_at, theme.ALARM), (sketch.ward_at, theme.BRASS):
            if point:
                ends = camera.elevation.shown(start).pose.point, camera.elevation.lifted(point)
                draw_arrow(pen, camera.pixels(ends), colour, 2, dashed=True)


def name_sketches(pen: Pen, camera: Camera, state: State, sketches: Iterable[OrderSketch]) -> None:
    """Each label goes just ahead of its unit's ghost, or of the unit if it stands."""
    for sketch in (sketch for sketch in sketches if sketch.label):
        block = sketch.ghost.block if sketch.ghost else state.units[sketch.unit].block
        x, y = camera.pixel(camera.elevation.shown(block).pose.at(0, pen.px(18) / camera.inch))
        if camera.view.collidepoint(x, y):
            pen.tag(sketch.label, theme.CREAM, within=camera.view, center=(round(x), round(y)))


def draw_opened(pen: Pen, camera: Camera, units: Iterable[Unit], paths: Iterable[Plotted]) -> None:
    """What is left of the path of each order that is being carried out."""
    by_name = {unit.id: unit for unit in units}
    for path in paths:
        if (unit := by_name.get(path.unit)) and len(path.track) > 1:
            line = LineString([pose.point for pose in path.track])
            gone = line.project(shapely.Point(unit.block.pose.point))
            if line.length - gone > SHORTEST_PATH:
                ahead = [(x, y) for x, y in substring(line, gone, line.length).coords]
                _draw_path(pen, camera, ahead, unit, path.charge)


def announce_half_move(pen: Pen, camera: Camera) -> None:
    x, y = camera.view.midtop
    pen.tag("The half-move", theme.BRASS, style=theme.LARGE, midtop=(x, y + pen.px(30)))
