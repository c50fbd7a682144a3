"""A ride, seen from the stands."""

import math
from typing import NamedTuple

import pygame
import shapely
from pygame import Rect, Vector2
from shapely import affinity

from board.table.geometry import Point
from board.table.sides import Side
from board.view import theme
from board.view.joust.heraldry import Arms, paint, placed
from board.view.miniatures.paints import HERALDRY
from board.view.miniatures.recipes import FigurePose, Miniature
from board.view.miniatures.sprites import SPRITES, FigureSprite
from board.view.pen import Pen
from board.view.table import strokes
from rules.joust.ride import BROKEN, HELM, UNHORSED, Ride

LENGTH = 2.4
"""Seconds for a whole ride."""
IMPACT = 0.55
"""The share of it that has passed when the lances strike."""
INCH = 2.1
"""A miniature's inch, in the units in which the yard is laid out."""
SADDLE = 1.3
"""The height from which a knight falls, in those units."""


class _Prop(NamedTuple):
    """A miniature in the yard: a knight, or something that he has lost."""

    words: str
    x: float
    """Along the tilt from its middle, in the way that the knight rides."""
    height: float = 0.0
    spin: float = 0.0
    """Degrees backward."""
    pose: FigurePose = FigurePose.FIGHTING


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
        lane = area.centerx, ground + unit * (0.3 - 0.6 * knight)
        if not since:  # what the impact will need is made during the run
            for prop in _props(ride, knight, x, 0.1) + _props(ride, knight, x, 1):
                _sprite(pen, prop, arms[knight], knight, unit)
        for prop in _props(ride, knight, x, since):
            _draw_prop(pen, prop, arms[knight], knight, lane, unit)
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


def _props(ride: Ride, knight: int, x: float, since: float) -> list[_Prop]:
    """`since` is the share that has passed of the time after the impact."""
    bob, rock = abs(math.sin(x * 1.6)) * 0.12 * (1 - since), math.sin(x * 3.2) * 4 * (1 - since)
    words, lost = "jouster", []
    if since > 0 and BROKEN in ride.strike(knight):
        words += " lance-broken"
        lost.append(_thrown("jouster loose-splinter", since, 1.9, 0.2, 540))
    if since > 0 and ride.suffers(knight, HELM):
        words += " bareheaded"
        lost.append(_thrown("jouster loose-helm", since, 0.1, -1.8, 360))
    if since > 0 and ride.suffers(knight, UNHORSED):
        man = _thrown(f"{words} unhorsed", since, 0, -0.6, 80)
        lost.append(man if man.height else man._replace(spin=0, pose=FigurePose.FALLEN))
        words = "jouster riderless"
    return [*lost, _Prop(words, x, bob, rock)]


def _thrown(words: str, since: float, start: float, across: float, spin: float) -> _Prop:
    """Tumbling from the point of impact to the ground."""
    flown = min(1.0, since * 1.5)
    height = SADDLE * (1 - flown**2) + 2.4 * flown * (1 - flown)
    return _Prop(words, start + across * flown - 1.5, height, spin * flown)


def _sprite(pen: Pen, prop: _Prop, arms: Arms, knight: int, unit: float) -> FigureSprite | None:
    device = list(HERALDRY).index(arms.pattern)
    figure = Miniature(prop.words, Side.RED, 0.86, 0, prop.pose, device, (arms.field, arms.metal))
    sprite = SPRITES.get(figure, 90 + 180 * knight, unit * INCH, wait=not pen.live, shadow=False)
    return sprite if sprite and sprite.final else None  # a stand-in might wear another knight's arms


def _draw_prop(pen: Pen, prop: _Prop, arms: Arms, knight: int, lane: Point, unit: float) -> None:
    if sprite := _sprite(pen, prop, arms, knight, unit):
        way = 1 - 2 * knight
        feet = Vector2(lane[0] + way * prop.x * unit, lane[1])
        shadow = affinity.scale(shapely.Point(feet).buffer(sprite.picture.width * 0.3), 1, 0.22)
        strokes.wash(pen.surface, [(shapely.get_coordinates(shadow), theme.NIGHT, 60)])
        to_middle = Vector2(sprite.picture.get_rect().center) - sprite.anchor
        turned = (
            pygame.transform.rotozoom(sprite.picture, way * prop.spin, 1) if prop.spin else sprite.picture
        )
        pen.surface.blit(turned, turned.get_rect(center=feet + to_middle - (0, prop.height * unit)))
