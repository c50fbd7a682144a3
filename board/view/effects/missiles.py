"""Volleys: arrows, bolts, sling stones, javelins, boulders and shot."""

import math
from enum import Enum, auto
from typing import NamedTuple

from board.engine.events import Flew
from board.engine.state import State
from board.table.geometry import Point, along, bearing, between, direction
from board.view import theme
from board.view.effects.particles import DUST, SMOKE, Airbrush, luck_at
from board.view.miniatures.recipes import slots_for
from board.view.table import strokes
from board.view.theme import Colour

SHOULDER = 0.7
"""The height in inches from which a missile is loosed."""
MOST_MISSILES = 90
STAGGER = 0.3
"""The share of a volley's time over which its missiles are loosed."""
WOOD: Colour = (58, 38, 22)
STEEL: Colour = (226, 232, 238)
STONE: Colour = (186, 182, 170)
FLASH: Colour = (255, 214, 110)


class MissileKind(Enum):
    ARROW = auto()
    BOLT = auto()
    SLING_STONE = auto()
    JAVELIN = auto()
    BOULDER = auto()
    BULLET = auto()


class _Ballistics(NamedTuple):
    size: float
    """Inches: a shaft's length, or a stone's radius."""
    loft: float
    """The height of its flight, as a share of the distance."""
    each: int
    """How many are drawn for one figure of a unit, who stands for many men."""


BALLISTICS = {
    MissileKind.ARROW: _Ballistics(0.8, 0.26, 4),
    MissileKind.BOLT: _Ballistics(0.5, 0.05, 3),
    MissileKind.SLING_STONE: _Ballistics(0.1, 0.16, 2),
    MissileKind.JAVELIN: _Ballistics(1.15, 0.22, 2),
    MissileKind.BOULDER: _Ballistics(0.3, 0.28, 1),
    MissileKind.BULLET: _Ballistics(0.04, 0, 1),
}
WEAPONS = {
    "crossbow": MissileKind.BOLT,
    "sling": MissileKind.SLING_STONE,
    "throwing": MissileKind.JAVELIN,
    "arquebus": MissileKind.BULLET,
}


def missile_of(state: State, volley: Flew) -> MissileKind:
    """What the shooter's miniature is armed with, or else arrows."""
    shooter = state.base_index.nearest(volley.flights[0][0], 0.5) if volley.flights else None
    if shooter is None:
        return MissileKind.ARROW
    slots = slots_for(state.troop(state.units[shooter]).figure_words)
    if slots["held"] == "boulder":
        return MissileKind.BOULDER
    return WEAPONS.get(slots["weapon"], MissileKind.ARROW)


def arc(start: Point, end: Point, loft: float, share: float) -> tuple[Point, float]:
    """The point under a missile that has gone a share of its way, and its height."""
    rise = 4 * loft * math.dist(start, end) * share * (1 - share)
    return between(start, end, share), SHOULDER * (1 - share) + rise


def draw_volley(brush: Airbrush, volley: Flew, kind: MissileKind, time: float) -> None:
    flights, ballistics = volley.flights, BALLISTICS[kind]
    count = min(MOST_MISSILES, len(flights) * ballistics.each) if flights[1:] else len(flights)
    spread = 0.45 if count > 1 else 0.0
    for number in range(count):
        start, aim = flights[number * len(flights) // count]
        luck = luck_at((start[0] + number, start[1]))
        aim = along(aim, direction(bearing(start, aim)), 0.3 + spread)  # a flight ends at the target's edge
        end = aim[0] + luck.gauss(0, spread), aim[1] + luck.gauss(0, spread)
        share = (time - luck.uniform(0, STAGGER)) / (1 - STAGGER)
        if share <= 0:
            continue
        if kind is MissileKind.BULLET:
            _draw_gunshot(brush, start, end, share)
        elif kind not in (MissileKind.SLING_STONE, MissileKind.BOULDER):
            if time < 2:
                _draw_shaft(brush, start, end, kind, share)
        elif share < 1:
            brush.ball(*arc(start, end, ballistics.loft, share), ballistics.size, STONE)
        else:
            brush.cloud(end, 0.25 + 3 * ballistics.size, DUST, share - 1, puffs=4)


def _draw_shaft(brush: Airbrush, start: Point, end: Point, kind: MissileKind, share: float) -> None:
    """It points along its flight, and stays stuck in the ground."""
    (length, loft, _), landed = BALLISTICS[kind], share >= 1
    share = min(1, share)
    ground, height = arc(start, end, loft, share)
    behind, higher = arc(start, end, loft, share - 0.01)
    step = math.hypot(math.dist(ground, behind), higher - height)
    head = brush.pixel(ground, height)
    tail = between(head, brush.pixel(behind, higher), length * (0.7 if landed else 1) / step)
    thickness = 0.045 if kind is MissileKind.ARROW else 0.07
    if not landed:
        brush.glow(ground, 0, 0.14, theme.NIGHT, 0.35)
    brush.streak([tail, head], thickness, WOOD)
    if kind is not MissileKind.JAVELIN:
        brush.streak([tail, between(tail, head, 0.28)], thickness * 2.2, theme.CREAM)
    if not landed:
        neck = between(head, tail, 0.2)
        x, y = (head[1] - neck[1]) * 0.3, (neck[0] - head[0]) * 0.3
        strokes.solid(
            brush.pen.surface, STEEL, [head, (neck[0] + x, neck[1] + y), (neck[0] - x, neck[1] - y)]
        )


def draw_discharge(brush: Airbrush, muzzle: Point, toward: Point, size: float, age: float) -> None:
    """A gun's flash and its smoke, which has cleared at the age of 1."""
    way = direction(bearing(muzzle, toward))
    for ahead, radius in (0.6, 0.65), (1.3, 1.0):
        brush.cloud(along(muzzle, way, ahead * size), radius * size, SMOKE, age, puffs=round(5 * size))
    if age < 0.12:
        for ahead, radius, colour in (0.9, 0.4, (255, 130, 40)), (0.55, 0.4, FLASH), (0.3, 0.25, theme.WHITE):
            brush.glow(along(muzzle, way, ahead * size), 0.4, radius * size, colour, 1.6 - age / 0.08)


def _draw_gunshot(brush: Airbrush, start: Point, end: Point, share: float) -> None:
    draw_discharge(brush, start, end, 1, share / 2.4)
    if share < 0.6:
        trace = (between(start, end, max(0, share - lag) / 0.6) for lag in (0.05, 0))
        brush.streak([brush.pixel(point, 0.4) for point in trace], 0.03, FLASH)
    brush.cloud(end, 0.4, DUST, share - 0.6, puffs=3)
