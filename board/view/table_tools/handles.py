"""The handles round a chosen shape, and what a drag of each does to it."""

import math
from collections.abc import Callable
from functools import partial

import pygame
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from board.table.geometry import Point, bearing, turn_between
from board.table.shaping import Distortion, pull
from board.view import theme
from board.view.pen import Pen
from board.view.table import strokes
from board.view.table.camera import Camera

HandleGrip = Callable[[Point], Distortion]
"""What dragging to a point would do."""

REACH, MARGIN, STALK, RIM = 11, 9, 34, 5
"""Pixels of the design: a handle's reach, the box's margin, the knob's stalk and the rim's reach."""
LEAST_STRETCH = 0.1
SNAP_DEGREES = 15


def turn_of(centre: Point, start: Point, end: Point) -> float:
    """The degrees of a drag about a centre. Shift makes them a whole number of steps."""
    degrees = turn_between(bearing(centre, start), bearing(centre, end))
    snapped = round(degrees / SNAP_DEGREES) * SNAP_DEGREES
    return snapped if pygame.key.get_mods() & pygame.KMOD_SHIFT else degrees


def moving(start: Point, end: Point) -> Distortion:
    return partial(affinity.translate, xoff=end[0] - start[0], yoff=end[1] - start[1])


def _turning(centre: Point, start: Point, end: Point) -> Distortion:
    return partial(affinity.rotate, angle=turn_of(centre, start, end), origin=centre)


def _stretching(anchor: Point, size: Point, start: Point, end: Point) -> Distortion:
    """`size` is the way from the anchor to the corner that is held."""
    across, down = (max(LEAST_STRETCH, 1 + (end[axis] - start[axis]) / size[axis]) for axis in (0, 1))
    return partial(affinity.scale, xfact=across, yfact=down, origin=anchor)


def draw_knob(pen: Pen, foot: Point, knob: Point) -> None:
    """The round handle that turns a thing, on its stalk. Both ends are in pixels."""
    strokes.line(pen.surface, theme.CREAM, [foot, knob], pen.px(1.5))
    pygame.draw.aacircle(pen.surface, theme.NIGHT, knob, pen.px(9))
    pygame.draw.aacircle(pen.surface, theme.BRASS, knob, pen.px(7))


class Handles:
    """Corners that stretch a shape, a knob that turns it, and a rim that can be pulled."""

    def __init__(
        self, camera: Camera, shape: BaseGeometry, stretches: bool = True, bends: bool = True
    ) -> None:
        self.camera, self.shape, self._bends = camera, shape, bends
        self._inch = camera.scale / camera.inch
        """The inches to a pixel of the design."""
        left, top, right, bottom = shape.bounds
        self._centre = (left + right) / 2, (top + bottom) / 2
        self._corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        margin = MARGIN * self._inch
        self._frame = [
            (x + math.copysign(margin, x - self._centre[0]), y + math.copysign(margin, y - self._centre[1]))
            for x, y in self._corners
        ]
        self.corners = self._frame if stretches else []
        stalk = STALK * self._inch
        has_room_above = camera.pixel((0, top - margin - stalk))[1] > camera.view.top + REACH * camera.scale
        self._foot = self._centre[0], top - margin if has_room_above else bottom + margin
        self.knob = self._foot[0], self._foot[1] + (-stalk if has_room_above else stalk)

    def grip_at(self, point: Point) -> HandleGrip | None:
        reach, spot = REACH * self._inch, shapely.Point(point)
        if math.dist(point, self.knob) <= reach:
            return partial(_turning, self._centre, point)
        for number, handle in enumerate(self.corners):
            if math.dist(point, handle) <= reach:
                (x, y), anchor = self._corners[number], self._corners[number - 2]
                return partial(_stretching, anchor, (x - anchor[0], y - anchor[1]), point)
        rim = RIM * self._inch
        is_thin = self.shape.buffer(-1.5 * rim).is_empty  # then a press inside it must still move it
        inside = self.shape.contains(spot)
        if self._bends and self.shape.boundary.dwithin(spot, rim) and not (inside and is_thin):
            return partial(pull, point)
        return partial(moving, point) if inside else None

    def draw(self, pen: Pen) -> None:
        strokes.dashes(pen.surface, theme.CREAM, self.camera.pixels([*self._frame, self._frame[0]]), 1)
        draw_knob(pen, self.camera.pixel(self._foot), self.camera.pixel(self.knob))
        for x, y in self.camera.pixels(self.corners):
            square = pygame.Rect(0, 0, pen.px(13), pen.px(13)).move_to(center=(round(x), round(y)))
            pen.box(square, theme.BRASS, 2, theme.NIGHT)
