"""Points, poses and convex outlines.

Lengths are inches from the table's top-left corner, with y running down. A heading is degrees
clockwise from straight up the table.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
Outline = tuple[Point, ...]
"""A convex polygon, or a line segment if it has two points."""
Bounds = tuple[float, float, float, float]
"""Least x, least y, greatest x, greatest y."""


class Pose(NamedTuple):
    """The middle of a front edge, and the way that it faces."""

    x: float
    y: float
    heading: float = 0.0

    @property
    def point(self) -> Point:
        return self.x, self.y

    @property
    def forward(self) -> Point:
        return direction(self.heading)

    def at(self, right: float, ahead: float) -> Point:
        """The point so far to the right of this pose and so far ahead of it."""
        fx, fy = direction(self.heading)
        return self.x - fy * right + fx * ahead, self.y + fx * right + fy * ahead

    def local(self, point: Point) -> Point:
        """How far a point is to the right and ahead: the inverse of `at`."""
        fx, fy = direction(self.heading)
        dx, dy = point[0] - self.x, point[1] - self.y
        return dy * fx - dx * fy, dx * fx + dy * fy

    def shifted(self, right: float, ahead: float, turn: float = 0.0) -> "Pose":
        x, y, heading = self
        fx, fy = direction(heading)
        return Pose(x - fy * right + fx * ahead, y + fx * right + fy * ahead, (heading + turn) % 360)

    def turned(self, degrees: float, pivot: Point) -> "Pose":
        x, y = rotate(self[:2], degrees, pivot)
        return Pose(x, y, (self.heading + degrees) % 360)

    def box(self, width: float, depth: float) -> Outline:
        """The rectangle behind this front edge, clockwise from its front left corner."""
        fx, fy = direction(self.heading)
        rx, ry, bx, by = -fy * width / 2, fx * width / 2, -fx * depth, -fy * depth
        x, y = self.x, self.y
        return (x - rx, y - ry), (x + rx, y + ry), (x + rx + bx, y + ry + by), (x - rx + bx, y - ry + by)


@lru_cache(maxsize=4096)
def direction(heading: float) -> Point:
    radians = math.radians(heading)
    return math.sin(radians), -math.cos(radians)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def turn_between(heading: float, other: float) -> float:
    """The shorter turn from one heading to another; to the right is positive."""
    return (other - heading + 180) % 360 - 180


def along(start: Point, way: Point, inches: float) -> Point:
    return start[0] + way[0] * inches, start[1] + way[1] * inches


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def rotate(point: Point, degrees: float, pivot: Point) -> Point:
    radians = math.radians(degrees)
    sin, cos = math.sin(radians), math.cos(radians)
    dx, dy = point[0] - pivot[0], point[1] - pivot[1]
    return pivot[0] + dx * cos - dy * sin, pivot[1] + dx * sin + dy * cos


def circle(centre: Point, radius: float, corners: int = 48) -> Outline:
    return tuple(Pose(*centre, 360 * corner / corners).at(0, radius) for corner in range(corners))


def bounds_of(points: Iterable[Point], margin: float = 0.0) -> Bounds:
    left = top = math.inf
    right = bottom = -math.inf
    for x, y in points:  # several times quicker than min and max, for a few points
        left, right = x if x < left else left, x if x > right else right
        top, bottom = y if y < top else top, y if y > bottom else bottom
    return left - margin, top - margin, right + margin, bottom + margin


def bounds_meet(one: Bounds, other: Bounds) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def edges_of(outline: Outline) -> Iterator[tuple[Point, Point]]:
    return pairwise(outline + outline[:1])


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1.0)
    share = 0.0 if share < 0 else 1.0 if share > 1 else share
    return start[0] + dx * share, start[1] + dy * share


def nearest_on_outline(point: Point, outline: Outline) -> Point:
    if len(outline) == 2:
        return nearest_on_segment(point, *outline)
    candidates = [nearest_on_segment(point, start, end) for start, end in edges_of(outline)]
    return min(candidates, key=partial(math.dist, point))


def comes_within(outline: Outline, point: Point, inches: float) -> bool:
    """Whether any of the edges of an outline is so near a point."""
    for start, end in edges_of(outline):
        if math.dist(nearest_on_segment(point, start, end), point) <= inches:
            return True
    return False


def gap(one: Outline, other: Outline) -> float:
    """The distance between two outlines that do not overlap."""
    least = math.inf
    for corners, outline in (one, other), (other, one):
        for (x0, y0), (x1, y1) in edges_of(outline):
            dx, dy = x1 - x0, y1 - y0
            squared = dx * dx + dy * dy or 1.0
            for x, y in corners:
                share = ((x - x0) * dx + (y - y0) * dy) / squared
                share = 0.0 if share < 0 else 1.0 if share > 1 else share
                inches = math.hypot(x - x0 - dx * share, y - y0 - dy * share)
                least = inches if inches < least else least
    return least
