"""The steps by which a block could get into an enemy, and where it would end."""

import math
from typing import NamedTuple

from board.bot.simulator.approaches import BEND
from board.bot.simulator.block_steps import (
    ABOUT,
    Start,
    after_run_up,
    after_wheel,
)
from board.bot.simulator.boxes import (
    FRONT,
    LEFT,
    REAR,
    RIGHT,
    Box,
    clamp,
    clearance,
    faced,
    local,
    point_at,
    quarter,
    shifted,
    wheel_to,
)
from board.bot.simulator.compiled import compiled
from board.bot.simulator.ground import advance, fits, room
from board.bot.simulator.records import Table, box_of

RUN_UPS = (1.0, FRONT), (3.0, FRONT), (1.0, REAR), (0.7, RIGHT), (0.7, LEFT), (2.5, RIGHT), (2.5, LEFT)
"""The steps by which it may get clear of whatever hinders an attack, as the referee's own planning does."""


class WayIn(NamedTuple):
    start: Start
    end: Box
    cost: float
    contact: float
    """0 if there is no way."""
    side: int


@compiled
def _swung_flat(box: Box, face: Box) -> float:
    """How far along a face its middle ends, once it has swung about the corner at which the two touch."""
    lead = math.copysign(box.half, box.fy * face.fx - box.fx * face.fy)
    x, y = point_at(box, lead, box.deep)
    touch = clamp(local(face, x, y)[0], -face.half, face.half)
    x, y = point_at(face, touch, face.deep)
    return touch + clamp(local(box, x, y)[0], -box.half, box.half)


@compiled
def squared(table: Table, number: int, box: Box, other: int, side: int) -> tuple[Box, float]:
    """Flat against one side of an enemy, and the inches of contact; or as it is, if it does not fit."""
    face = faced(box_of(table.pieces[other]), side)
    furthest = face.half + box.half - 0.2
    start = clamp(_swung_flat(box, face), -furthest, furthest)
    for slide in 0.0, -0.33, 0.33, -0.67, 0.67, -1.0, 1.0:
        offset = start + math.copysign(box.half, start) * slide
        x, y = point_at(face, offset, face.deep + box.deep)
        flat = Box(x, y, -face.fx, -face.fy, box.half, box.deep)
        if abs(offset) <= furthest and fits(table, number, flat, other):
            return flat, min(face.half, offset + box.half) - max(-face.half, offset - box.half)
    return box, 0.1


@compiled
def _way_by(
    table: Table,
    number: int,
    start: Start,
    radians: float,
    other: int,
    side: int,
    left: float,
    charging: bool,
) -> tuple[WayIn, bool]:
    """By one wheel and an advance; and whether it has failed only for want of room."""
    piece, enemy = table.pieces[number], box_of(table.pieces[other])
    none = WayIn(start, start.box, 0.0, 0.0, side)
    if table.rules.drill and (charging or (start.face == FRONT and abs(radians) < 1.2 * BEND)):
        radians = clamp(radians, 1e-6 - BEND, BEND - 1e-6)
    if abs(radians) > ABOUT:
        return none, False
    turned = after_wheel(table, number, start, radians, other, charging)
    if turned.cost > left:
        return none, turned.cost == math.inf
    most, met = room(table, number, turned.box, (left - turned.cost) / piece.level + 0.1, other)
    if met != other:
        if not (radians and clearance(turned.box, enemy) < 0):  # the wheel itself may bring it in
            return none, most * piece.level < left - turned.cost and radians != 0
        most = 0.0
    inches, cost = advance(table.ground, table.rules, piece, turned.box, left - turned.cost, most, charging)
    if inches < most - 0.01:
        return none, False
    end, contact = squared(table, number, shifted(turned.box, 0.0, inches), other, side)
    return WayIn(turned, end, turned.cost + cost + 1e-3, contact, side), False


@compiled
def way_in(table: Table, number: int, start: Start, other: int, left: float, charging: bool) -> WayIn:
    """The one of a few ways into an enemy that brings the most figures against him."""
    piece, enemy = table.pieces[number], box_of(table.pieces[other])
    x, y = point_at(start.box, 0.0, start.box.deep)
    side = quarter(enemy, x, y)
    face = faced(enemy, side)
    best, hindered = _way_by(table, number, start, 0.0, other, side, left, charging)
    own, play = local(face, x, y)[0], abs(face.half - start.box.half)
    square, graze = clamp(own, -play, play), math.copysign(face.half + start.box.half - 0.4, own)
    enough = 1.6 * min(face.half, start.box.half)
    for attempt, offset in enumerate((square, 0.6 * graze, -0.6 * graze, graze, -graze)):
        if best.contact > (enough if attempt < 3 else 0.0):
            break
        x, y = point_at(face, offset, face.deep)
        way, barred = _way_by(table, number, start, wheel_to(start.box, x, y), other, side, left, charging)
        hindered |= barred
        best = way if way.contact > best.contact + 0.2 * (best.contact > 0) else best
    x, y = point_at(face, square, face.deep)
    for inches, toward in RUN_UPS:
        may_step = toward == FRONT or (piece.sidestep > 0 and best.contact == 0)
        if best.contact > enough or not (hindered and may_step):
            break
        before = after_run_up(table, number, start, inches, toward, charging)
        if before.run_up > inches / 2:
            way = _way_by(table, number, before, wheel_to(before.box, x, y), other, side, left, charging)[0]
            best = way if way.contact > best.contact + 0.2 * (best.contact > 0) else best
    return best
