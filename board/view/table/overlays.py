"""What is laid over the ground: zones, objectives, ghosts and the ruler."""

import math
from collections.abc import Iterable

import pygame
import shapely

from board.engine.movement.drag import DragPlan
from board.engine.state import Objective, State
from board.engine.victory import EXIT_WITHIN, is_named_by, places_to_hold
from board.table.edges import TableEdge
from board.table.geometry import Point, between
from board.table.polygons import points_in
from board.table.sides import Side
from board.table.terrain import Zone
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.camera import Camera
from board.view.table.figures import draw_ghosts, draw_ring
from board.view.table.shades import Shade, draw_shades
from rules import words


def zone_shades(zones: Iterable[Zone]) -> list[Shade]:
    return [Shade(shapely.Polygon(zone.outline), theme.SIDES[zone.side], 60, theme.CREAM) for zone in zones]


def draw_plan(pen: Pen, camera: Camera, state: State, plan: DragPlan) -> None:
    colour = theme.ALARM if plan.warning and not plan.order else theme.CREAM
    for ghost in plan.ghosts:
        if len(ghost.track) > 1:
            track = (camera.elevation.lifted(pose.at(0, -0.1)) for pose in ghost.track)
            strokes.dashes(pen.surface, colour, camera.pixels(track), pen.px(2))
        draw_ring(pen, camera, ghost.block, theme.ALARM if plan.warning else colour, 1.5)
    draw_ghosts(pen, camera, state, plan.ghosts, opacity=175)


def draw_plan_note(pen: Pen, camera: Camera, plan: DragPlan, pointer: tuple[int, int]) -> None:
    """Clear of both the ghost and the pointer."""
    near = pygame.Rect(pointer, (0, 0)).unionall(
        [camera.rect(camera.elevation.shown(ghost.block).bounds()) for ghost in plan.ghosts]
    )
    texts = [(text, fill) for text, fill in ((plan.note, theme.CREAM), (plan.warning, theme.ALARM)) if text]
    width = max((pen.width_of(text, theme.STRONG) for text, _ in texts), default=0) + pen.px(44)
    height = pen.px(30) * len(texts)
    x = near.centerx - width // 2 + pen.px(12)
    y = near.top - height - pen.px(16)
    if y < camera.view.top or (
        plan.ghosts and plan.ghosts[0].block.pose.forward[1] < 0 and plan.ghosts[0].cost
    ):
        y = near.bottom + pen.px(16)  # behind it, so as to hide nothing that it is making for
    if y + height > camera.view.bottom:
        y = near.top - height - pen.px(16)
    for text, fill in texts:
        y = pen.tag(text, fill, style=theme.STRONG, within=camera.view, topleft=(x, y)).bottom + pen.px(3)


def draw_line(pen: Pen, camera: Camera, ends: tuple[Point, Point], note: str) -> None:
    ends = camera.elevation.lifted(ends[0]), camera.elevation.lifted(ends[1])
    strokes.dashes(pen.surface, theme.WHITE, camera.pixels(ends), pen.px(2))
    x, y = camera.pixel(between(*ends))
    pen.tag(note, within=camera.view, center=(round(x), round(y)))


def draw_ruler(pen: Pen, camera: Camera, ends: tuple[Point, Point], scale: tuple[float, str]) -> None:
    inches = math.dist(*ends)
    ends = camera.elevation.lifted(ends[0]), camera.elevation.lifted(ends[1])
    strokes.line(pen.surface, theme.NIGHT, camera.pixels(ends), pen.px(7))
    strokes.line(pen.surface, theme.BRASS, camera.pixels(ends), pen.px(4))
    for mark in range(math.ceil(inches)):
        pygame.draw.aacircle(
            pen.surface, theme.NIGHT, camera.pixel(between(*ends, mark / inches)), pen.px(1.5)
        )
    x, y = camera.pixel(ends[1])
    text = f"{words.inches(inches)}  ·  {inches * scale[0]:.0f} {scale[1]}"
    pen.tag(
        text, theme.BRASS, style=theme.STRONG, within=camera.view, midbottom=(round(x), round(y) - pen.px(12))
    )


def draw_objectives(pen: Pen, camera: Camera, state: State) -> None:
    for objective in state.setup.objectives:
        if objective.edge:
            _draw_exit(pen, camera, state, objective.side, objective.edge)
        elif objective.unit:
            _ring_named_units(pen, camera, state, objective)
    for objective in places_to_hold(state):
        colour, circle = theme.SIDES[objective.side], shapely.Point(objective.at).buffer(objective.radius)
        with pen.within(camera.table):
            draw_shades(pen, camera, [Shade(circle, colour, 50)])
        strokes.dashes(pen.surface, theme.CREAM, camera.pixels(points_in(circle)), pen.px(2))
        flag = theme.icon("flying-flag", round(camera.inch * 1.5), theme.CREAM)
        pen.surface.blit(flag, flag.get_rect(center=camera.pixel(objective.at)))


def _draw_exit(pen: Pen, camera: Camera, state: State, side: Side, edge: TableEdge) -> None:
    """The strip from which units march off, with arrows that point out of the table."""
    middle, half = edge.middle(state.setup.terrain), edge.length(state.setup.terrain) / 2
    inner = middle.at(-half, EXIT_WITHIN), middle.at(half, EXIT_WITHIN)
    strip = shapely.Polygon([*inner, middle.at(half, 0), middle.at(-half, 0)])
    with pen.within(camera.table):
        draw_shades(pen, camera, [Shade(strip, theme.SIDES[side], 90)])
    strokes.dashes(pen.surface, theme.CREAM, camera.pixels(inner), pen.px(2))
    for share in -0.8, -0.4, 0.0, 0.4, 0.8:
        tip = middle.shifted(share * half, EXIT_WITHIN / 4)
        arrow = tip.at(-1, EXIT_WITHIN / 2), tip.point, tip.at(1, EXIT_WITHIN / 2)
        strokes.line(pen.surface, theme.CREAM, camera.pixels(arrow), pen.px(3))


def _ring_named_units(pen: Pen, camera: Camera, state: State, objective: Objective) -> None:
    """A brass ring round a unit that is to be slain or protected."""
    for unit in state.units.values():
        if is_named_by(objective, unit):
            radius = math.hypot(unit.block.width, unit.block.depth) / 2 + 0.4
            ring = points_in(shapely.Point(camera.elevation.shown(unit.block).centre).buffer(radius))
            strokes.line(pen.surface, theme.BRASS, camera.pixels(ring), pen.px(3))


def draw_fights(pen: Pen, camera: Camera, state: State) -> None:
    """A line joins single figures who are in melee, since they need not touch."""
    for fight in state.engagements:
        one, other = state.units[fight.attacker].block, state.units[fight.defender].block
        if one.figures == other.figures == 1:
            ends = camera.pixels(camera.elevation.shown(block).centre for block in (one, other))
            strokes.line(pen.surface, theme.NIGHT, ends, pen.px(5))
            strokes.line(pen.surface, theme.ALARM, ends, pen.px(2))
