"""Shots that cover ground: cannon balls, stones, fire balls, breaths, lightning and spells."""

import math
from collections.abc import Callable
from itertools import pairwise
from random import Random

from board.engine.events import Delivery, Swept
from board.table.geometry import Point, along, bearing, between, bounds_of, direction
from board.view import theme
from board.view.effects.missiles import STONE, arc, draw_discharge
from board.view.effects.particles import DUST, Airbrush, luck_at, middle_of, spots_in
from board.view.table.auras import TINTS
from board.view.theme import Colour

IRON: Colour = (62, 62, 68)
EARTH: Colour = (84, 62, 40)
SOOT: Colour = (66, 60, 58)
ELECTRIC: Colour = (130, 170, 255)
FLAME: tuple[Colour, ...] = (255, 248, 200), (255, 214, 80), (255, 156, 36), (236, 92, 24), (160, 48, 24)
BREATHS: dict[str, tuple[Colour, ...]] = {
    "frost": ((255, 255, 255), (226, 244, 255), (176, 222, 252), (140, 196, 240), (214, 232, 244)),
    "poison": ((246, 252, 180), (226, 242, 96), (204, 232, 60), (186, 216, 56), (190, 198, 96)),
}
"""Like `FLAME`, the colours through which a puff passes as it ages."""


def _aged(colours: tuple[Colour, ...], age: float) -> Colour:
    return colours[min(len(colours) - 1, int(age * len(colours)))]


def _corners(swept: Swept) -> list[Point]:
    return [corner for outline in (*swept.deadly, *swept.harmless) for corner in outline] or [swept.start]


def _burst_of(swept: Swept) -> tuple[Point, float]:
    """The middle and the radius of the ground that it covers."""
    left, top, right, bottom = bounds_of(_corners(swept))
    return ((left + right) / 2, (top + bottom) / 2), max(right - left, bottom - top, 1) / 2


def _far_end(swept: Swept) -> Point:
    """The middle of the corners that are furthest from its start."""
    reaches = {corner: math.dist(corner, swept.start) for corner in _corners(swept)}
    furthest = max(reaches.values())
    return middle_of(tuple(corner for corner, reach in reaches.items() if reach > furthest - 0.1))


def _draw_impact(brush: Airbrush, at: Point, radius: float, age: float) -> None:
    """Dust, and clods thrown out of it."""
    brush.cloud(at, radius * 1.6, DUST, age, puffs=round(6 + 5 * radius))
    luck = luck_at(at)
    for _ in range(round(10 * radius) if 0 < age < 0.6 else 0):
        lands = along(at, direction(luck.uniform(0, 360)), radius * luck.uniform(0.6, 1.4))
        brush.ball(*arc(at, lands, luck.uniform(0.4, 1), age / 0.6), luck.uniform(0.04, 0.09), EARTH)


def _draw_lob(brush: Airbrush, swept: Swept, time: float, colour: Colour = STONE) -> None:
    at, radius = _burst_of(swept)
    if time < 1:
        brush.ball(*arc(swept.start, at, 0.26, time), 0.16 + radius * 0.14, colour)
    _draw_impact(brush, at, radius, time - 1)


def _draw_cannon_ball(brush: Airbrush, swept: Swept, time: float) -> None:
    """It kicks up dust wherever it is low enough to kill. A bombard's may be lobbed instead."""
    end = _far_end(swept)
    draw_discharge(brush, swept.start, end, 2.2, time / 2)
    if any(len(outline) > 4 for outline in swept.deadly):
        _draw_lob(brush, swept, time, IRON)
        return
    length = max(1.0, math.dist(swept.start, end))
    for outline in swept.deadly:
        reaches = [math.dist(swept.start, corner) for corner in outline]
        for inches in range(max(3, math.ceil(min(reaches))), math.floor(max(reaches)) + 1):
            share = inches / length
            brush.cloud(between(swept.start, end, share), 0.8, DUST, time - share, puffs=3)
    if time < 1:
        for lag in range(1, 9):
            behind = between(swept.start, end, max(0, time - lag * 0.25 / length))
            brush.glow(behind, 0.4, 0.24, theme.WHITE, 0.5 - lag * 0.05)
        brush.ball(between(swept.start, end, time), 0.4, 0.2, IRON)


def _draw_burning(brush: Airbrush, swept: Swept, age: float) -> None:
    """Tongues of flame over the ground, which die down under their smoke."""
    if not 0 < age < 1:
        return
    luck, strength = luck_at(swept.start), min(1, 6 * age, 2.2 * (1 - age))
    for spot in sorted(spots_in(swept.deadly, 26, luck), key=lambda spot: spot[1]):
        phase = luck.random()
        tall, drift = strength * (0.95 + 0.3 * math.sin(20 * age + 7 * phase)), (age + phase) % 1
        brush.puff((spot[0] + drift / 2, spot[1]), 1 + 2 * drift, 0.55, SOOT, 0.5 * strength * (1 - drift))
        for height, radius, colour in (1, 0.14, 3), (0.7, 0.24, 3), (0.35, 0.36, 2), (0.2, 0.22, 1):
            sway = 0.1 * height * math.sin(14 * age + 9 * phase)
            brush.glow((spot[0] + sway, spot[1]), height * tall, radius, FLAME[colour], strength)


def _draw_fire_ball(brush: Airbrush, swept: Swept, time: float) -> None:
    (at, radius), lands = _burst_of(swept), 0.75
    if time < lands:
        step = 0.22 / max(1.0, math.dist(swept.start, at))
        for lag in reversed(range(12)):
            point, height = arc(swept.start, at, 0.08, max(0, time / lands - lag * step))
            brush.glow(point, height, 0.6 - 0.03 * lag, _aged(FLAME, lag / 10), 1 - lag / 14)
        return
    _draw_burning(brush, swept, time - 1)
    age, luck = (time - lands) / 0.8, luck_at(at)
    brush.glow(at, 0, radius * 2, FLAME[1], 0.6 * (1 - age))
    spots = sorted(spots_in(swept.deadly, 44, luck), key=lambda spot: -math.dist(spot, at))
    for spot in spots if age < 1 else []:
        colour = _aged((*FLAME, SOOT), 0.5 * age + 0.4 * math.dist(spot, at) / radius)
        height, size = 0.3 + 1.8 * age * luck.random(), radius * luck.uniform(0.3, 0.5)
        brush.glow(between(at, spot, min(1, 3 * age) ** 0.5), height, size, colour, 1.5 * (1 - age))
    brush.glow(at, 0.4, radius * 0.8, FLAME[0], 1.2 - 2 * age)


def _draw_breath(brush: Airbrush, swept: Swept, time: float) -> None:
    """A stream of puffs from the mouth, each to its own spot."""
    colours, luck, count = BREATHS.get(swept.tint, FLAME), luck_at(swept.start), 220
    if colours is FLAME:
        _draw_burning(brush, swept, (time - 0.7) / 1.3)
    spots, end = spots_in(swept.deadly, count, luck), _far_end(swept)
    reach = max(0.1, math.dist(swept.start, end))
    mouth = between(swept.start, end, min(0.3, 1 / reach))
    for number, spot in enumerate(spots):
        age, size = (time - 1.05 * number / count) / 0.8, luck.uniform(0.75, 1.2)
        if 0 < age < 1:
            share = 1 - (1 - age) ** 2
            out = share * math.dist(swept.start, spot) / reach
            colour, height = _aged(colours, 0.45 * age + 0.55 * out), 0.9 - 0.6 * share
            at, radius = between(mouth, spot, share), size * (0.3 + 0.8 * out)
            brush.puff(at, height, radius, colour, min(0.7, 1.8 * (1 - age)), lit=swept.tint == "poison")
    if swept.tint == "frost":
        _draw_twinkles(brush, spots[:24], TINTS["frost"], (time - 0.6) / 1.4)


def _jagged(start: Point, end: Point, luck: Random) -> list[Point]:
    points = [start, end]
    while math.dist(*points[:2]) > 0.5 and len(points) < 100:
        kinked = [start]
        for one, other in pairwise(points):
            swerve = luck.uniform(-1, 1) * min(0.6, 0.3 * math.dist(one, other))
            kinked += [along(between(one, other), direction(bearing(one, other) + 90), swerve), other]
        points = kinked
    return points


def _draw_lightning(brush: Airbrush, swept: Swept, time: float) -> None:
    """A forked bolt, which strikes a few times along different paths."""
    end = _far_end(swept)
    for spot in (swept.struck or (end,))[:20]:
        brush.cloud(spot, 0.6, SOOT, time - 1, puffs=3)
    if time >= 1.25:
        return
    luck = luck_at((swept.start[0] + int(time * 4), swept.start[1]))
    bolt = _jagged(swept.start, end, luck)
    bolt = bolt[: max(2, round(len(bolt) * time * 4))]
    forks = [
        _jagged(at, along(at, direction(bearing(swept.start, end) + luck.uniform(-55, 55)), 1.6), luck)
        for at in luck.choices(bolt, k=2 + len(bolt) // 10)
    ]
    for point in bolt:
        brush.glow(point, 0.5, 0.75, ELECTRIC, 0.4)
    brush.glow(bolt[-1], 0.5, 1.2, theme.WHITE, 0.8)
    for thickness, colour in (0.17, ELECTRIC), (0.08, theme.WHITE):
        for path in bolt, *forks:
            inches = thickness if path is bolt else thickness / 2.5
            brush.streak([brush.pixel(point, 0.5) for point in path], inches, colour)


def _draw_twinkles(brush: Airbrush, spots: list[Point], colour: Colour, age: float) -> None:
    for number, spot in enumerate(spots):
        own = (age - 0.5 * number / len(spots)) * 2
        if 0 < own < 1:
            brush.twinkle(spot, 0.2 + 1.2 * own, 0.36 * math.sin(math.pi * own), colour)


def _draw_spell(brush: Airbrush, swept: Swept, time: float) -> None:
    """Motes fly from the caster, and a mist rises where they settle."""
    colour = TINTS.get(swept.tint, theme.ALARM)
    spots = spots_in(swept.deadly or ((swept.start,),), 24, luck_at(swept.start))
    for number, spot in enumerate(spots):
        share, age = (time - 0.4 * number / len(spots)) / 0.6, (time - 0.7) / 1.3
        if 0 < share < 1:
            brush.twinkle(*arc(swept.start, spot, 0.12, share), 0.24, colour)
        if 0 < age < 1:
            brush.puff(spot, age, 0.5 + 0.5 * age, colour, 0.5 * math.sin(math.pi * age))
    _draw_twinkles(brush, spots, colour, (time - 0.7) / 1.3)


PAINTERS: dict[Delivery, Callable[[Airbrush, Swept, float], None]] = {
    "cannon_ball": _draw_cannon_ball,
    "stone": _draw_lob,
    "fire_ball": _draw_fire_ball,
    "breath": _draw_breath,
    "lightning": _draw_lightning,
    "spell": _draw_spell,
}


def draw_blast(brush: Airbrush, swept: Swept, time: float) -> None:
    PAINTERS[swept.delivery](brush, swept, time)
