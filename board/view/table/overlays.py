"""What is laid over the ground: zones, reach, fields of fire, ghosts and the ruler."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from board.engine.handling import Plan
from board.engine.referee import Fire
from board.engine.state import State
from board.table.geometry import Point, Pose, bearing, between
from board.table.sight import sight
from board.table.survey import polygons_of
from board.table.terrain import Zone
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.camera import Camera
from board.view.table.figures import draw_block, draw_ring
from board.view.theme import Colour
from rules import words

SUNLIT: Colour = (255, 244, 170)
MOST_EYES = 4


class Shade(NamedTuple):
    """An area to tint."""

    area: BaseGeometry
    colour: Colour
    opacity: int
    rim: Colour | None = None


def draw_shades(pen: Pen, camera: Camera, shades: Sequence[Shade]) -> None:
    rings = [
        (shade, camera.pixels(shapely.get_coordinates(part.exterior).tolist()))
        for shade in shades
        for part in polygons_of(shade.area)
    ]
    before = pen.surface.get_clip()
    pen.surface.set_clip(camera.table.clip(before))
    strokes.wash(pen.surface, [(ring, shade.colour, shade.opacity) for shade, ring in rings])
    for shade, ring in rings:
        if shade.rim:
            pygame.draw.aalines(pen.surface, shade.rim, True, ring)
    pen.surface.set_clip(before)


def draw_zones(pen: Pen, camera: Camera, zones: Iterable[Zone]) -> None:
    shades = [Shade(shapely.Polygon(zone.outline), theme.SIDES[zone.side], 60, theme.CREAM) for zone in zones]
    draw_shades(pen, camera, shades)


def field_of_fire(state: State, fire: Fire) -> list[Shade]:
    """Dead ground is dark, and each nearer band of range is brighter."""
    ways = [
        _one_way(state, fire._replace(eyes=tuple(eye for eye in fire.eyes if eye.heading == heading)))
        for heading in dict.fromkeys(eye.heading for eye in fire.eyes)
    ]
    shades = [
        layers[0]._replace(area=shapely.union_all([it.area for it in layers]))
        for layers in zip(*ways, strict=True)
    ]
    if fire.least:
        near = shapely.Point(fire.eyes[0].point).buffer(fire.least)
        shades[1:] = [shade._replace(area=shade.area.difference(near)) for shade in shades[1:]]
    return shades


def _one_way(state: State, fire: Fire) -> list[Shade]:
    """For eyes that all look the same way."""
    looking, front = sight(state.survey, fire.sight), fire.eyes[0]
    line = Pose(*front.point, bearing(front.point, fire.eyes[min(1, len(fire.eyes) - 1)].point))
    rank = [eye for eye in fire.eyes if abs(line.local(eye.point)[0]) < 0.01] if fire.arc <= 90 else fire.eyes
    eyes = {rank[round(at * (len(rank) - 1) / (MOST_EYES - 1))] for at in range(MOST_EYES)}

    def cone(inches: float) -> BaseGeometry:
        """What they would see on a bare table."""
        ends = [
            point for eye in (rank[0], rank[-1]) for point in looking.fan(eye, fire.arc, inches, False)[::5]
        ]
        edges = [eye.shifted(0, 0, side * fire.arc).at(0, inches) for eye in eyes for side in (-1, 1)]
        return shapely.LineString([*ends, *edges]).convex_hull

    fans = shapely.polygons(np.array([looking.fan(eye, fire.arc, fire.bands[-1]) for eye in eyes]))
    # The figures between the few that are sampled fill the notches along the front.
    notches = cone(math.dist(rank[0].point, rank[-1].point) / 2 + 0.01)
    seen: BaseGeometry = shapely.union_all(shapely.make_valid(shapely.simplify(fans, 0.02)))
    seen = seen.buffer(0.2, quad_segs=2).buffer(-0.2, quad_segs=2)
    seen = seen.union(notches.intersection(seen.intersection(notches).convex_hull))
    shades = [Shade(cone(fire.bands[-1]), (8, 12, 6), 115)]
    for number, inches in enumerate(reversed(fire.bands)):
        band = seen.intersection(cone(inches)) if number else seen
        shades.append(Shade(band, SUNLIT, 30 + 26 * number, theme.mix(SUNLIT, theme.FAINT, 0.2)))
    return shades


def draw_plan(pen: Pen, camera: Camera, state: State, plan: Plan) -> None:
    colour = theme.CREAM if plan.order else theme.ALARM
    for ghost in plan.ghosts:
        unit = state.units[ghost.unit]
        if len(ghost.track) > 1:
            strokes.dashes(pen.surface, colour, camera.pixels(pose.point for pose in ghost.track), pen.px(2))
        draw_block(pen, camera, ghost.block, state.troop(unit), unit.side, unit.routed, opacity=175)
        draw_ring(pen, camera, ghost.block, theme.ALARM if plan.warning else colour, 1.5)


def draw_plan_note(pen: Pen, camera: Camera, plan: Plan, pointer: tuple[int, int]) -> None:
    """Clear of both the ghost and the pointer."""
    near = pygame.Rect(pointer, (0, 0)).unionall([camera.rect(it.block.bounds()) for it in plan.ghosts])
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
    strokes.dashes(pen.surface, theme.WHITE, camera.pixels(ends), pen.px(2))
    x, y = camera.pixel(between(*ends))
    pen.tag(note, within=camera.view, center=(round(x), round(y)))


def draw_ruler(pen: Pen, camera: Camera, ends: tuple[Point, Point], scale: tuple[float, str]) -> None:
    inches = math.dist(*ends)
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
        colour, circle = theme.SIDES[objective.side], shapely.Point(objective.at).buffer(objective.radius)
        draw_shades(pen, camera, [Shade(circle, colour, 50)])
        strokes.dashes(
            pen.surface, theme.CREAM, camera.pixels(shapely.get_coordinates(circle).tolist()), pen.px(2)
        )
        flag = theme.icon("flying-flag", round(camera.inch * 1.5), theme.CREAM)
        pen.surface.blit(flag, flag.get_rect(center=camera.pixel(objective.at)))


def draw_fights(pen: Pen, camera: Camera, state: State) -> None:
    """A line joins single figures who are in melee, since they need not touch."""
    for fight in state.engagements:
        one, other = state.units[fight.attacker].block, state.units[fight.defender].block
        if one.figures == other.figures == 1:
            ends = camera.pixels([one.centre, other.centre])
            strokes.line(pen.surface, theme.NIGHT, ends, pen.px(5))
            strokes.line(pen.surface, theme.ALARM, ends, pen.px(2))
