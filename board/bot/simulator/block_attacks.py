"""The attacks among a block's candidate moves."""

import math

from board.bot.simulator.approaches import BEND, approach
from board.bot.simulator.block_steps import (
    ABOUT,
    Start,
    add_advance,
    add_turned,
    after_facing,
    after_wheel,
)
from board.bot.simulator.boxes import (
    FRONT,
    LEFT,
    REAR,
    RIGHT,
    faced,
    local,
    point_at,
    quarter,
    shifted,
    wheel_to,
)
from board.bot.simulator.compiled import compiled
from board.bot.simulator.ground import advance, fits, formed, room
from board.bot.simulator.records import NOBODY, Table, box_of, can_strike
from board.bot.simulator.ways_in import way_in
from board.bot.simulator.workspace import Workspace

FLANKED = 2
"""It looks for a way round so many enemies, the nearest."""
HOPE = 1.6
"""It looks for a way into any enemy who seems to be within so many moves."""


@compiled
def _attack(table: Table, work: Workspace, number: int, start: Start, other: int, charging: bool) -> bool:
    piece = table.pieces[number]
    way = way_in(table, number, start, other, piece.dash if charging else piece.left, charging)
    if way.contact:
        move = add_turned(work, way.start, way.end, way.cost)
        move.target, move.side, move.contact, move.charge = other, way.side, way.contact, charging
    return way.contact > 0


@compiled
def _round_the_flank(table: Table, work: Workspace, number: int, start: Start, other: int) -> None:
    """To a place in another of an enemy's quarters, from which the rest of the move takes it in."""
    piece, enemy = table.pieces[number], box_of(table.pieces[other])
    x, y = point_at(start.box, 0.0, start.box.deep)
    side = quarter(enemy, x, y)
    face = faced(enemy, side)
    right = local(face, x, y)[0]
    sign = math.copysign(1.0, right) if side == FRONT else 1.0 if side == RIGHT else -1.0
    if side == REAR:
        return
    x, y = point_at(face, sign * (face.half + start.box.half + 1.2), face.deep + start.box.half / 2)
    turned = after_wheel(table, number, start, wheel_to(start.box, x, y), NOBODY, False)
    if turned.cost > piece.left:
        return
    ahead = local(turned.box, x, y)[1] - turned.box.deep
    inches, cost = advance(
        table.ground, table.rules, piece, turned.box, piece.left - turned.cost, ahead, False
    )
    if 0.5 < ahead <= inches + 0.01 and room(table, number, turned.box, ahead + 1, NOBODY)[0] > ahead + 0.1:
        there = Start(
            shifted(turned.box, 0.0, ahead), start.files, turned.cost + cost, FRONT, 0.0, FRONT, 0.0
        )
        way = way_in(table, number, there, other, piece.left, False)
        if way.contact and way.side != side:
            move = add_turned(work, turned, way.end, way.cost)
            move.target, move.side, move.contact, move.inches, move.goes_round = (
                other,
                way.side,
                way.contact,
                ahead,
                True,
            )


@compiled
def _level_pikes(table: Table, work: Workspace, number: int, start: Start, other: int) -> None:
    """Square to an enemy, and just within reach."""
    piece, enemy = table.pieces[number], box_of(table.pieces[other])
    face = faced(enemy, quarter(enemy, piece.x, piece.y))
    square = math.atan2(piece.fy * face.fx - piece.fx * face.fy, -piece.fx * face.fx - piece.fy * face.fy)
    for radians in square, wheel_to(start.box, enemy.x, enemy.y):
        turned = after_wheel(table, number, start, radians, NOBODY, False)
        if turned.cost <= piece.left:
            most, met = room(table, number, turned.box, piece.left + 1, other)
            if met == other:
                add_advance(table, work, piece, turned, max(0.0, most - 0.15), piece.left)


@compiled
def list_attacks(table: Table, work: Workspace, number: int, start: Start) -> None:
    piece, rules = table.pieces[number], table.rules
    may_charge = piece.dash > 0 and piece.spent == 0
    for place in range(work.focus[0].enemies):
        other = work.enemies[place].number
        enemy = table.pieces[other]
        way = approach(table.ground, rules, piece, start.box, box_of(enemy))
        if way.turns > HOPE or not can_strike(table.matchups, piece, enemy):
            continue
        if piece.reach:
            _level_pikes(table, work, number, start, other)
        reached = may_charge and way.wheel < 1.2 * BEND and _attack(table, work, number, start, other, True)
        if not (reached or _attack(table, work, number, start, other, False)):
            if way.wheel > BEND / 2:
                right = local(start.box, enemy.x, enemy.y)[0]
                face = REAR if way.wheel > ABOUT else RIGHT if right > 0 else LEFT
                turned = after_facing(table, piece, start, face)
                if turned.cost < piece.left and fits(table, number, turned.box, NOBODY):
                    _attack(table, work, number, turned, other, False)
        elif piece.widens and not work.focus[0].headlong:
            useful = math.ceil(2 * faced(box_of(enemy), way.side).half / piece.base_width) + 1
            spare = int(piece.left - work.moves[work.focus[0].moves - 1].cost - 0.3)
            files = min(useful, math.ceil(piece.figures), piece.files + min(piece.widens, spare))
            wider = formed(piece, start.box, max(1, files))
            if files > piece.files and fits(table, number, wider, NOBODY):
                _attack(
                    table,
                    work,
                    number,
                    Start(wider, files, float(files - piece.files), FRONT, 0.0, FRONT, 0.0),
                    other,
                    False,
                )
        if place < FLANKED and way.turns < 0.8 and piece.spent == 0 and not work.focus[0].headlong:
            _round_the_flank(table, work, number, start, other)
