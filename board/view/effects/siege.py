"""What moves in a siege: falling rocks and oil, a ram's blow, a ladder thrown down, a hit and a collapse."""

import math
from collections.abc import Callable
from typing import NamedTuple

from board.engine.events import AssaultDeed
from board.engine.state import State
from board.table.castle.structure import Structure
from board.table.geometry import Point, Pose, along, between, direction
from board.view.effects.fire import EMBER, PITCH, draw_flame
from board.view.effects.missiles import STONE, arc
from board.view.effects.particles import DUST, Airbrush, luck_at, spots_in
from board.view.ground.castle.damage import DEBRIS
from board.view.ground.castle.parts import WALL_HEIGHT, full_height, material_of
from board.view.ground.castle.shapes import CUT_WOOD, IRON, WOOD
from board.view.table.elevation import NEAR_FOOT, strengths_of
from board.view.theme import Colour
from rules.siege.assault import ASSAULT

STONE_DUST: Colour = (214, 202, 178)
ROPE: Colour = (222, 200, 150)
LADDER = 3.1
"""Inches long."""


class Harmed(NamedTuple):
    """The structures that an event has damaged, and those that it has brought down."""

    battered: list[Structure]
    felled: list[Structure]


def harm_between(before: State, after: State) -> Harmed:
    was, now, harmed = before.survey.castle, after.survey.castle, Harmed([], [])
    if was is None or now is None or (was is now and before.markers == after.markers):
        return harmed
    had, has = strengths_of(before), strengths_of(after)
    for name in was.structures.keys() & now.structures.keys():
        old, new = was.structures[name], now.structures[name]
        if new.fallen > old.fallen or new.has_abatis < old.has_abatis:
            harmed.felled.append(old)
        elif has[name] < had[name] and new.fallen == old.fallen:
            harmed.battered.append(old)
    return harmed


def _chips(brush: Airbrush, at: Point, height: float, colour: Colour, age: float, count: int = 9) -> None:
    """Splinters or chips of stone, which fly out and fall."""
    luck = luck_at(at)
    for _ in range(count if 0 < age < 0.7 else 0):
        lands, share = along(at, direction(luck.uniform(0, 360)), luck.uniform(0.4, 1.4)), age / 0.7
        point, rise = arc(at, lands, luck.uniform(0.3, 0.7), share)
        brush.ball(point, rise + height * (1 - share**2), luck.uniform(0.04, 0.1), colour)


def draw_hit(brush: Airbrush, structure: Structure, age: float) -> None:
    """Dust and chips from the side that is seen."""
    at, height = (structure.centre[0], structure.area.bounds[3]), full_height(structure) / 2
    brush.cloud((at[0], at[1] - height / 2), 1.3, STONE_DUST, age)
    _chips(brush, at, height, DEBRIS[material_of(structure)], age)


def draw_collapse(brush: Airbrush, structure: Structure, time: float) -> None:
    """Stones fall, and dust rises to hide the whole. At time 1 the wall is gone, and the dust clears."""
    luck, top = luck_at(structure.centre), 0.9 if structure.fallen else full_height(structure)
    count = min(90, round(1.6 * structure.area.area * (1 + top)))
    spots = sorted(spots_in([structure.outline], count, luck), key=lambda spot: spot[1])
    for spot in spots:
        height, size = top * luck.random(), luck.uniform(0.8, 1.3)
        swell = min(1.0, max(0.0, (time - 0.45 * height / top) / 0.5))
        out = between(structure.centre, spot, 1 + 0.3 * time)
        opacity = swell * min(1.0, 1.15 * (2 - time)) ** 2 if time < 2 else 0
        brush.puff(
            out,
            height * swell + 0.5 * time,
            size * (0.4 + 0.6 * swell + 0.2 * time),
            luck.choice((STONE_DUST, DUST)),
            opacity,
        )
    for spot in spots[::2]:
        age = (time - 0.7 * luck.random()) / 0.55
        lands, size = (
            along(spot, direction(luck.uniform(0, 360)), luck.uniform(0.8, 2)),
            luck.uniform(0.08, 0.2),
        )
        if 0 < age < 1:
            brush.ball(
                between(spot, lands, age), (top + 0.3) * (1 - age**2), size, DEBRIS[material_of(structure)]
            )


def _rock(brush: Airbrush, pose: Pose, time: float) -> None:
    foot = pose.at(0, -NEAR_FOOT)
    if time < 1:
        brush.ball(between(pose.point, foot, time), 0.2 + (WALL_HEIGHT + 0.7) * (1 - time**2), 0.27, STONE)
    brush.cloud(foot, 1.0, DUST, time - 1)
    _chips(brush, foot, 0.2, STONE, time - 1, 5)


def _oil(brush: Airbrush, pose: Pose, time: float) -> None:
    """A sheet that pours from the parapet, and flares as it spreads."""
    luck, top = luck_at(pose.point), WALL_HEIGHT + 0.5
    for drop in range(70):
        age, right = (time - 0.75 * drop / 70) / 0.5, luck.gauss(0, ASSAULT.oil_path / 6)
        if 0 < age < 1:
            at = pose.at(right * (0.5 + age), -0.15 - 0.6 * age)
            brush.glow(at, top * (1 - age**2), 0.2, EMBER if drop % 3 == 0 else PITCH, 1.0)
    pool = pose.box(ASSAULT.oil_pool_width, ASSAULT.oil_pool_depth)
    for number, spot in enumerate(sorted(spots_in([pool], 26, luck), key=lambda spot: spot[1])):
        age = (time - 0.5 - 0.14 * math.dist(spot, pose.point)) / 1.0
        if 0 < age < 1:
            draw_flame(brush, spot, 0, 1.9 * math.sin(math.pi * age), number + int(8 * time))


def _ram(brush: Airbrush, pose: Pose, time: float) -> None:
    brush.cloud(pose.at(0, 0.1), 1.1, DUST, (time - 0.6) / 1.4)
    _chips(brush, pose.point, 0.9, CUT_WOOD, (time - 0.6) / 1.4, 12)


def _grapple(brush: Airbrush, pose: Pose, time: float) -> None:
    """A hook goes down on its rope, and is drawn up again."""
    if time < 2:
        top, drop = WALL_HEIGHT + 0.6, math.sin(math.pi * time / 2)
        hook = pose.at(0, -0.5 * drop), top - (top - 0.9) * drop
        brush.streak([brush.pixel(pose.at(0, 0.2), top), brush.pixel(*hook)], 0.04, ROPE)
        brush.ball(*hook, 0.1, IRON)


def _swing_ladder(brush: Airbrush, pose: Pose, degrees: float) -> None:
    """A ladder on its foot, at an angle from the ground. Past 90° it leans away from the wall."""
    ahead, rise = LADDER * math.cos(math.radians(degrees)), LADDER * math.sin(math.radians(degrees))

    def pixel(right: float, share: float) -> Point:
        return brush.pixel(pose.at(right, share * ahead - NEAR_FOOT), share * rise)

    for rung in range(1, 10):
        brush.streak([pixel(-0.3, rung / 10), pixel(0.3, rung / 10)], 0.05, CUT_WOOD)
    for right in -0.3, 0.3:
        brush.streak([pixel(right, 0), pixel(right, 1)], 0.07, CUT_WOOD)


def _topple(brush: Airbrush, pose: Pose, time: float) -> None:
    if time < 1:
        _swing_ladder(brush, pose, 66 + 114 * time**2)
    brush.cloud(pose.at(0, -NEAR_FOOT - LADDER / 2), 1.3, DUST, time - 1)


def _raise(brush: Airbrush, pose: Pose, time: float) -> None:
    if time < 1:
        _swing_ladder(brush, pose, 160 - 94 * time**2)


def _drawbridge(brush: Airbrush, pose: Pose, time: float) -> None:
    x, y = pose.at(0, 0.7)
    brush.cloud((x, y - WALL_HEIGHT * 0.7), 0.9, STONE_DUST, time - 1)


def _wreck(brush: Airbrush, pose: Pose, time: float) -> None:
    middle = pose.at(0, -1)
    brush.cloud(middle, 2.2, DUST, time / 2, puffs=14)
    _chips(brush, middle, 1.2, WOOD, time / 2, 18)


DEEDS: dict[AssaultDeed, Callable[[Airbrush, Pose, float], None]] = {
    "rock": _rock,
    "oil": _oil,
    "ram": _ram,
    "grapple": _grapple,
    "raise": _raise,
    "topple": _topple,
    "drawbridge": _drawbridge,
    "wreck": _wreck,
}
"""Each draws a deed at a time from 0, through 1 when it takes effect, to 2."""
