"""The ranges of a unit's powers, as rings on the table."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import shapely
from pygame import Rect
from shapely.geometry.base import BaseGeometry

from board.engine.powers import PowerRange
from board.table.polygons import points_in
from board.view import theme
from board.view.pen import Pen
from board.view.table.camera import Camera
from board.view.table.shades import Shade
from rules import words

RING = 226, 184, 255
MOST_NAMED = 2
UNLIMITED = 1000.0
"""Inches that reach across any table."""


class Ranges(NamedTuple):
    """The ranges to show, each with its power's name."""

    powers: tuple[tuple[str, PowerRange], ...] = ()
    lit: bool = False
    """Whether they are filled in, with their inner limits, and not merely outlined."""

    def rings(self) -> dict[PowerRange, list[str]]:
        """The names of the powers that share each range."""
        names: dict[PowerRange, list[str]] = {}
        for name, reach in self.powers:
            names.setdefault(reach if self.lit else reach._replace(nearer=()), []).append(name)
        return names


@lru_cache(maxsize=32)
def _area(reach: PowerRange, inches: float) -> BaseGeometry:
    return shapely.MultiPoint(reach.around).convex_hull.buffer(min(inches, UNLIMITED), quad_segs=32)


@lru_cache(maxsize=4)
def range_shades(ranges: Ranges) -> list[Shade]:
    opacity = 56 if ranges.lit else 0
    return [
        Shade(_area(reach, inches), RING, opacity, RING)
        for reach in ranges.rings()
        for inches in (reach.inches, *reach.nearer)
    ]


def name_ranges(pen: Pen, camera: Camera, ranges: Ranges, covered: Iterable[Rect]) -> None:
    """Writes on each ring what it is, near the middle of the view and clear of what is `covered`."""
    seen = camera.table.clip(camera.view).inflate(-pen.px(60), -pen.px(30))
    taken = list(covered)
    for reach, labels in ranges.rings().items():
        names = ", ".join(labels) if len(labels) <= MOST_NAMED else f"{labels[0]} and {len(labels) - 1} more"
        text = f"{names}: {words.inches(reach.inches) if reach.inches < UNLIMITED else 'any distance'}"
        size = Rect(0, 0, pen.width_of(text, theme.LABEL) + pen.px(20), pen.px(26))
        ring = camera.pixels(points_in(_area(reach, reach.inches)))
        places = [size.move_to(center=pixel) for pixel in ring if seen.collidepoint(pixel)]
        if free := [place for place in places if place.collidelist(taken) < 0]:
            place = min(free, key=lambda place: math.dist(place.center, seen.center))
            taken.append(pen.tag(text, RING, within=camera.view, center=place.center))
        elif ranges.lit:
            pen.tag(text, RING, within=camera.view, midtop=seen.midtop)
