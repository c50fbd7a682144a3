"""A ride, seen from the stands."""

import math

import shapely
from pygame import Rect
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from board.view import theme
from board.view.joust.heraldry import SHIELD, STEEL, Arms, device_of, paint, placed
from board.view.pen import Pen
from board.view.theme import Colour
from rules.joust.ride import BROKEN, HELM, UNHORSED, Ride

LENGTH = 2.4
"""Seconds for a whole ride."""
IMPACT = 0.55
"""The share of it that has passed when the lances strike."""
HIDE: Colour = (88, 62, 44)
ASH: Colour = (226, 206, 160)

# A horse and rider facing right, with the hooves at y = 0 and the horse about 2 long.
NECK = shapely.Polygon(
    [
        (0.45, -1.5),
        (0.85, -2.1),
        (0.9, -2.28),
        (1.02, -2.12),
        (1.45, -1.68),
        (1.36, -1.52),
        (1.02, -1.68),
        (0.9, -1.0),
    ]
)
TRAPPER = shapely.Polygon(
    [
        (-0.95, -1.3),
        (-0.7, -1.52),
        (-0.1, -1.42),
        (0.5, -1.56),
        (0.7, -1.85),
        (1.0, -1.5),
        (0.98, -0.55),
        (-1.08, -0.55),
    ]
)
TAIL = shapely.LineString([(-0.9, -1.35), (-1.25, -1.3), (-1.5, -1.0)]).buffer(0.07)
TORSO = shapely.LineString([(-0.05, -1.6), (0.05, -2.15)]).buffer(0.21)
LEG = shapely.LineString([(-0.05, -1.5), (0.28, -1.2), (0.28, -0.78), (0.45, -0.76)]).buffer(0.09)
GREAT_HELM = shapely.Polygon([(-0.1, -2.33), (-0.08, -2.7), (0.22, -2.7), (0.3, -2.52), (0.27, -2.3)])


def draw_tiltyard(pen: Pen, area: Rect, arms: tuple[Arms, Arms], ride: Ride, seconds: float) -> None:
    share, unit = min(1.0, seconds / LENGTH), min(area.height / 4.6, area.width / 15)
    ground = area.bottom - unit * 0.75
    pen.surface.set_clip(area)
    pen.box(area, (150, 182, 204), radius=10)
    pen.box(
        Rect(area.x, ground - unit * 1.5, area.width, area.bottom - ground + unit * 1.5 + 1),
        (116, 138, 76),
        radius=10,
    )
    pen.surface.fill((190, 168, 120), Rect(area.x, ground - unit * 0.55, area.width, unit * 1.0))
    _draw_pavilions(pen, area, ground - unit * 1.35, unit, arms)
    for knight in 1, 0:
        # They meet a lance's length apart, and then slow to a halt past each other.
        since = max(0.0, (share - IMPACT) / (1 - IMPACT))
        run = area.width / 2 / unit + 2
        x = -run + (run - 1.5) * min(1, share / IMPACT) + 7 * (1 - (1 - since) ** 2)
        way = 1 - 2 * knight
        matrix = [way * unit, 0, 0, unit, area.centerx, ground - unit * 0.3 * knight + unit * 0.15]
        for shape, colour in _rider(arms[knight], ride, knight, x, since):
            paint(
                pen, affinity.affine_transform(shape, matrix), colour, theme.mix(colour, theme.NIGHT, 0.6), 1
            )
        if knight:
            _draw_tilt(pen, area, ground - unit * 0.05, unit)
    pen.surface.set_clip(None)


def _draw_pavilions(pen: Pen, area: Rect, ground: float, unit: float, arms: tuple[Arms, Arms]) -> None:
    tent = shapely.Polygon([(-0.6, 0), (-0.5, -0.8), (0, -1.4), (0.5, -0.8), (0.6, 0)])
    stripes = tent.intersection(
        shapely.MultiLineString([[(0, -1.4), (x, 0.1)] for x in (-0.6, 0, 0.6)]).buffer(0.07)
    )
    for number in range(7):
        foot, colours = (area.x + area.width * (number + 0.5) / 7, ground), arms[number % 2]
        paint(pen, placed(tent, foot, unit * 0.9), theme.mix(colours.field, (150, 182, 204), 0.45))
        paint(pen, placed(stripes, foot, unit * 0.9), theme.mix(colours.metal, (150, 182, 204), 0.45))


def _draw_tilt(pen: Pen, area: Rect, ground: float, unit: float) -> None:
    for post in range(int(area.width / unit) + 1):
        pen.surface.fill(
            theme.WOOD, Rect(area.x + (post + 0.3) * unit, ground - unit * 0.7, unit * 0.08 + 1, unit * 0.7)
        )
    pen.surface.fill(theme.CREAM, Rect(area.x, ground - unit * 0.75, area.width, unit * 0.1 + 1))


def _rider(arms: Arms, ride: Ride, knight: int, x: float, since: float) -> list[tuple[BaseGeometry, Colour]]:
    """`since` is the share that has passed of the time after the impact."""
    stride = x * 2.2
    bob = -abs(math.sin(stride)) * 0.08 * (1 - since)
    horse: list[tuple[BaseGeometry, Colour]] = [(TAIL, theme.NIGHT)]
    for number, hip in enumerate((-0.8, -0.6, 0.6, 0.8)):
        swing = math.sin(stride + number * 1.3) * 0.4 * (1 - since)
        leg = shapely.LineString([(hip, -0.7), (hip + swing * 0.7, -0.35), (hip + swing, -abs(swing) * 0.4)])
        horse.append((leg.buffer(0.07), HIDE))
    horse += [
        (NECK, HIDE),
        (TRAPPER, arms.field),
        (TRAPPER.intersection(shapely.box(-2, -0.72, 2, 0)), arms.metal),
    ]
    tip = (
        -2.5 if ride.courses[knight].aim == "helm" else -1.75 if ride.courses[knight].aim == "base" else -2.0
    )
    broken = since > 0 and BROKEN in ride.strike(knight)
    lance = shapely.Polygon([(-0.6, -1.85), (0.3, -1.95), (2.8, tip), (0.3, -1.8)])
    stump, splinter = (
        lance.intersection(shapely.box(-1, -3, 1.1, 0)),
        lance.intersection(shapely.box(1.1, -3, 3, 0)),
    )
    shield = [
        (placed(shape, (0.02, -2.22), 0.5), colour)
        for shape, colour in ((SHIELD, arms.field), (device_of(arms), arms.metal))
    ]
    lost_helm = since > 0 and ride.suffers(knight, HELM)
    head = (shapely.Point(0.1, -2.48).buffer(0.16), (226, 180, 146)) if lost_helm else (GREAT_HELM, STEEL)
    man = [(stump if broken else lance, ASH), (LEG, STEEL), (TORSO, STEEL), head, *shield]
    parts = [(affinity.translate(shape, x, bob), colour) for shape, colour in horse]
    if since > 0 and ride.suffers(knight, UNHORSED):
        parts += [(_thrown(shape, since, (0, -1.7), -0.6, -95), colour) for shape, colour in man[1:]]
        parts.append((_thrown(man[0][0], since, (0, -1.85), -0.5, -178), ASH))
    else:
        parts += [(affinity.translate(shape, x, bob), colour) for shape, colour in man]
    if broken:
        parts.append((_thrown(splinter, since, (1.9, tip), 0.2, 540), ASH))
    if lost_helm:
        parts.append((_thrown(GREAT_HELM, since, (0.1, -2.5), -1.8, -430), STEEL))
    return parts


def _thrown(
    shape: BaseGeometry, since: float, middle: tuple[float, float], across: float, spin: float
) -> BaseGeometry:
    """Tumbling from the point of impact to the ground."""
    flown = min(1.0, since * 1.5)
    drop = (-middle[1] - 0.15) * flown**2 - 2.4 * flown * (1 - flown)
    return affinity.translate(affinity.rotate(shape, spin * flown, origin=middle), across * flown - 1.5, drop)
