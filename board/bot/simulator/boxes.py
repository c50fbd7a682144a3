"""Units as rectangles."""

import math
from typing import NamedTuple

from board.bot.simulator.compiled import compiled

FRONT, RIGHT, REAR, LEFT = range(4)
"""The sides, in the order of `ARCS`."""
FAR = 1e3
SKIN = 0.02
"""The inches by which two boxes may overlap."""
TANGLED = 0.4
"""Two that overlap by more are let pass through each other."""


class Box(NamedTuple):
    """Its centre, its facing, and half of its width and of its depth."""

    x: float
    y: float
    fx: float
    fy: float
    half: float
    deep: float


@compiled
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@compiled
def clamp(value: float, least: float, most: float) -> float:
    return least if value < least else most if value > most else value


@compiled
def angle(aside: float, ahead: float) -> float:
    """The radians, from 0 to pi, to a point on either side. It is within 0.005, and quicker than `atan2`."""
    aside, along = abs(aside), abs(ahead)
    ratio = min(aside, along) / (max(aside, along) + 1e-9)
    radians = ratio * (math.pi / 4 + 0.273 * (1 - ratio))
    radians = math.pi / 2 - radians if aside > along else radians
    return math.pi - radians if ahead < -SKIN else radians


@compiled
def local(box: Box, x: float, y: float) -> tuple[float, float]:
    """The inches to the right of its centre, and ahead."""
    dx, dy = x - box.x, y - box.y
    return dy * box.fx - dx * box.fy, dx * box.fx + dy * box.fy


@compiled
def point_at(box: Box, right: float, ahead: float) -> tuple[float, float]:
    return box.x - box.fy * right + box.fx * ahead, box.y + box.fx * right + box.fy * ahead


@compiled
def shifted(box: Box, right: float, ahead: float) -> Box:
    x, y = point_at(box, right, ahead)
    return Box(x, y, box.fx, box.fy, box.half, box.deep)


@compiled
def faced(box: Box, side: int) -> Box:
    """The same rectangle, with one of its sides as the front."""
    if side == FRONT:
        return box
    if side == REAR:
        return Box(box.x, box.y, -box.fx, -box.fy, box.half, box.deep)
    sign = 1.0 if side == RIGHT else -1.0
    return Box(box.x, box.y, -sign * box.fy, sign * box.fx, box.deep, box.half)


@compiled
def looking_at(box: Box, x: float, y: float) -> Box:
    """Spun about its centre."""
    inches = length(x - box.x, y - box.y)
    if inches < SKIN:
        return box
    return Box(box.x, box.y, (x - box.x) / inches, (y - box.y) / inches, box.half, box.deep)


@compiled
def wheeled(box: Box, radians: float) -> Box:
    """On a front corner. To the right is positive."""
    corner, cos, sin = math.copysign(box.half, radians), math.cos(radians), math.sin(radians)
    x, y = point_at(box, corner, box.deep)
    turned = Box(x, y, box.fx * cos - box.fy * sin, box.fy * cos + box.fx * sin, box.half, box.deep)
    return shifted(turned, -corner, -box.deep)


@compiled
def wheel_to(box: Box, x: float, y: float) -> float:
    """The wheel after which the middle of its front is heading for a point."""
    right, ahead = local(box, x, y)
    beyond, ahead = abs(right) - box.half, ahead - box.deep
    inches = length(beyond, ahead)
    if inches <= box.half:
        return math.atan2(right, ahead + box.deep)
    radians = math.atan2(beyond, ahead) + math.asin(box.half / inches)
    dead_ahead = abs(right) < 0.1 and ahead > 0
    return 0.0 if dead_ahead else math.copysign(min(math.pi, radians % (2 * math.pi)), right)


@compiled
def quarter(box: Box, x: float, y: float) -> int:
    """The side whose quarter, cut at 45° from the corners, holds a point."""
    right, ahead = local(box, x, y)
    if abs(right) - box.half > abs(ahead) - box.deep:
        return RIGHT if right > 0 else LEFT
    return FRONT if ahead > 0 else REAR


@compiled
def nearest_point(box: Box, x: float, y: float) -> tuple[float, float]:
    right, ahead = local(box, x, y)
    return point_at(box, clamp(right, -box.half, box.half), clamp(ahead, -box.deep, box.deep))


@compiled
def _gaps(box: Box, other: Box) -> tuple[float, float]:
    """The inches between two, across the first and along it."""
    right, ahead = local(box, other.x, other.y)
    along, across = abs(other.fx * box.fx + other.fy * box.fy), abs(other.fy * box.fx - other.fx * box.fy)
    return (
        abs(right) - box.half - other.half * along - other.deep * across,
        abs(ahead) - box.deep - other.deep * along - other.half * across,
    )


@compiled
def clearance(box: Box, other: Box) -> float:
    """About the inches between their edges; less than 0 if they overlap."""
    (a, b), (c, d) = _gaps(box, other), _gaps(other, box)
    return max(length(a, b) if a > 0 < b else max(a, b), length(c, d) if c > 0 < d else max(c, d))


@compiled
def room_ahead(box: Box, other: Box) -> float:
    """The inches that it could go before running into another, or `FAR`."""
    aside, enter = _gaps(box, other)
    right, ahead = local(box, other.x, other.y)
    if aside >= -SKIN or ahead <= 0:
        return FAR
    along, across = other.fx * box.fx + other.fy * box.fy, other.fy * box.fx - other.fx * box.fy
    leave = 2 * ahead - enter
    for offset, speed, extent in (
        (right * across + ahead * along, along, other.deep + box.deep * abs(along) + box.half * abs(across)),
        (
            right * along - ahead * across,
            -across,
            other.half + box.half * abs(along) + box.deep * abs(across),
        ),
    ):
        if abs(speed) > 1e-3:
            middle, spread = offset / speed, extent / abs(speed)
            enter, leave = max(enter, middle - spread), min(leave, middle + spread)
    return max(0.0, enter) if enter > -TANGLED and leave > max(0.0, enter) + SKIN else FAR


@compiled
def shared_front(box: Box, other: Box) -> float:
    """The inches along which its front lies against another."""
    right, ahead = local(box, other.x, other.y)
    along, across = abs(other.fx * box.fx + other.fy * box.fy), abs(other.fy * box.fx - other.fx * box.fy)
    if min(along, across) > 0.01 or ahead < 0 or abs(_gaps(box, other)[1]) > SKIN:
        return 0.0
    half = other.half * along + other.deep * across
    return max(0.0, min(box.half, right + half) - max(-box.half, right - half))


@compiled
def crosses(x0: float, y0: float, x1: float, y1: float, other: Box, breadth: float) -> bool:
    """Whether a box stands on a line that is `breadth` inches to each side."""
    dx, dy, ox, oy = x1 - x0, y1 - y0, other.x - x0, other.y - y0
    squared = dx * dx + dy * dy
    if not 0 < ox * dx + oy * dy < squared:
        return False
    extent = other.half * abs(other.fx * dx + other.fy * dy) + other.deep * abs(other.fx * dy - other.fy * dx)
    beyond = abs(oy * dx - ox * dy) - extent
    return beyond < 0 or beyond * beyond < breadth * breadth * squared
