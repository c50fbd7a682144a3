"""The figures' light and lean, for things whose x and y are the table's and whose z is their height."""

import math

from board.table.geometry import Point
from board.view.miniatures import raycast
from board.view.miniatures.paints import Rgb

Point3 = tuple[float, float, float]

LEAN = raycast.LEAN
SUN: Point3 = float(raycast.SUN[0]), -float(raycast.SUN[1]), float(raycast.SUN[2])
SHADOW: Point = raycast.SHADOW[0], -raycast.SHADOW[1]
"""Where a point's shadow falls, for each inch of its height."""
SHADOW_COLOUR: Rgb = (10, 16, 14)
SHADOW_OPACITY = raycast.SHADOW_ALPHA
UP: Point3 = (0.0, 0.0, 1.0)


def drawn_at(point: Point3) -> Point:
    return point[0], point[1] - LEAN * point[2]


def shadow_at(point: Point3) -> Point:
    return point[0] + SHADOW[0] * point[2], point[1] + SHADOW[1] * point[2]


def light_on(normal: Point3) -> Point3:
    """What a face's red, green and blue are multiplied by: warm in the sun, and cool in the shade."""
    length = math.hypot(*normal) or 1.0
    sunlight = max(0.0, sum(part * sun for part, sun in zip(normal, SUN, strict=True)) / length)
    light = 0.62 + 0.04 * normal[2] / length + 0.54 * sunlight
    return light * (0.97 + 0.08 * sunlight), light, light * (1.04 - 0.12 * sunlight)


def lit(colour: Rgb, light: Point3, tone: float = 1.0) -> Rgb:
    return (
        min(255, int(colour[0] * light[0] * tone)),
        min(255, int(colour[1] * light[1] * tone)),
        min(255, int(colour[2] * light[2] * tone)),
    )
