"""The ranges of a unit's powers, as rings on the table."""

import math
from collections.abc import Mapping

import shapely
from shapely.geometry.base import BaseGeometry

from board.engine.powers import PowerButton, PowerRange
from board.view import theme
from board.view.pen import Pen
from board.view.table.camera import Camera
from board.view.table.shades import Shade
from rules import words

RING = 226, 184, 255
MOST_NAMED = 2


def _area(reach: PowerRange, inches: float) -> BaseGeometry:
    return shapely.MultiPoint(reach.around).convex_hull.buffer(inches, quad_segs=32)


def range_shades(ranges: Mapping[PowerButton, PowerRange], lit: PowerButton | None) -> list[Shade]:
    """A ring for each range. With one power lit, only its own, filled and with its inner limits."""
    if lit and (reach := ranges.get(lit)):
        inner = [Shade(_area(reach, inches), RING, 0, RING) for inches in reach.nearer]
        return [Shade(_area(reach, reach.inches), RING, 48, theme.WHITE), *inner]
    if lit:
        return []
    return [Shade(_area(reach, reach.inches), RING, 0, RING) for reach in _by_range(ranges)]


def _by_range(ranges: Mapping[PowerButton, PowerRange]) -> dict[PowerRange, list[str]]:
    labels: dict[PowerRange, list[str]] = {}
    for button, reach in ranges.items():
        labels.setdefault(reach._replace(nearer=()), []).append(button.label)
    return labels


def name_ranges(
    pen: Pen, camera: Camera, ranges: Mapping[PowerButton, PowerRange], lit: PowerButton | None
) -> None:
    """Writes on each ring what it is, where it crosses the part of the table that is in view."""
    if lit:
        ranges = {button: reach for button, reach in ranges.items() if button == lit}
    seen = camera.table.clip(camera.view).inflate(-pen.px(60), -pen.px(30))
    for reach, labels in _by_range(ranges).items():
        names = ", ".join(labels) if len(labels) <= MOST_NAMED else f"{labels[0]} and {len(labels) - 1} more"
        text = f"{names}: {words.inches(reach.inches)}"
        ring = camera.pixels(shapely.get_coordinates(_area(reach, reach.inches)).tolist())
        if in_view := [pixel for pixel in ring if seen.collidepoint(pixel)]:
            x, y = min(in_view, key=lambda pixel: math.dist(pixel, seen.center))
            pen.tag(text, RING, within=camera.view, center=(round(x), round(y)))
        elif lit:
            pen.tag(f"{text}, beyond the view", RING, within=camera.view, midtop=seen.midtop)
