"""The simple solids that a model is made of. Lengths are inches: x is its right, y its front and z up."""

import math
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from board.view.miniatures.paints import Paint

Array = NDArray[np.float64]
UP = np.array([0.0, 0.001, 1.0])
"""Not quite upright, so that an upright rod still has a side."""


class SolidShape(IntEnum):
    """Each fills the cube from -1 to 1 of its own axes. The last three are flat, in the plane z = 0."""

    BALL = 0
    ROD = 1
    BOX = 2
    TRIANGLE = 3
    SHEET = 4
    SHIELD = 5


class Solid(NamedTuple):
    shape: SolidShape
    centre: Array
    axes: Array
    """A matrix whose columns go from the centre to its faces."""
    paint: Paint
    taper: float = 1.0
    """For a rod, the radius of its far end as a share of its near end's."""

    def transformed(self, matrix: Array, offset: Array) -> "Solid":
        return Solid(self.shape, matrix @ self.centre + offset, matrix @ self.axes, self.paint, self.taper)


def rotation(yaw: float = 0.0, pitch: float = 0.0, roll: float = 0.0) -> Array:
    """Degrees: a roll to the right, then a pitch forward, and then a yaw clockwise."""
    (sy, cy), (sp, cp), (sr, cr) = (
        (math.sin(math.radians(angle)), math.cos(math.radians(angle))) for angle in (yaw, pitch, roll)
    )
    yawed = np.array([[cy, sy, 0], [-sy, cy, 0], [0, 0, 1]])
    pitched = np.array([[1, 0, 0], [0, cp, sp], [0, -sp, cp]])
    rolled = np.array([[cr, 0, sr], [0, 1, 0], [-sr, 0, cr]])
    matrix: Array = yawed @ pitched @ rolled
    return matrix


def _cross(a: Array, b: Array) -> Array:
    """The unit vector at right angles to two others. numpy's own is slow for a single pair."""
    x, y, z = a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
    length = math.hypot(x, y, z)
    return np.array([x / length, y / length, z / length])


def _along(start: Array, end: Array, width: float, depth: float) -> Array:
    """Axes whose z runs from one point to another, and whose x is level."""
    half = (end - start) / 2
    across = _cross(half, UP)
    return np.array([across * width, _cross(across, half) * depth, half]).T


def upright(shape: SolidShape, paint: Paint, centre: Array, radii: Sequence[float]) -> Solid:
    """A ball or a box, with one radius or three."""
    return Solid(shape, centre, np.eye(3) * np.array(radii), paint)


def between(shape: SolidShape, paint: Paint, start: Array, end: Array, width: float, depth: float) -> Solid:
    """A ball or a box that is drawn out from one point to another."""
    return Solid(shape, (start + end) / 2, _along(start, end, width, depth), paint)


def rod(paint: Paint, start: Array, end: Array, near: float, far: float, flatness: float = 1.0) -> Solid:
    """A cylinder or a cone, with a radius at each end."""
    if far > near:
        start, end, near, far = end, start, far, near
    axes = _along(start, end, near, near * flatness)
    return Solid(SolidShape.ROD, (start + end) / 2, axes, paint, far / near)


def chain(paint: Paint, points: Sequence[Array], first: float, last: float) -> list[Solid]:
    """Tapering rods with rounded joints, for a limb, a neck or a tail."""
    joints = list(zip(points, np.linspace(first, last, len(points)).tolist(), strict=True))
    rods = [rod(paint, start, end, near, far) for (start, near), (end, far) in pairwise(joints)]
    return rods + [upright(SolidShape.BALL, paint, at, [radius]) for at, radius in joints if radius > 0.02]


def flat(shape: SolidShape, paint: Paint, centre: Array, right: Array, up: Array) -> Solid:
    return Solid(shape, centre, np.array([right, up, _cross(right, up) * 0.01]).T, paint)


def triangle(paint: Paint, a: Array, b: Array, c: Array) -> Solid:
    return flat(SolidShape.TRIANGLE, paint, (b + c) / 2, (b - a) / 2, (c - a) / 2)
