"""The candidate moves of a unit in ranks and files."""

import math

from board.bot.simulator.approaches import BEND
from board.bot.simulator.block_attacks import list_attacks
from board.bot.simulator.block_steps import (
    ABOUT,
    RUN_UP,
    Start,
    add_advance,
    after_facing,
    after_run_up,
    after_wheel,
    standing,
)
from board.bot.simulator.boxes import FRONT, LEFT, REAR, RIGHT, Box, clearance, faced, wheel_to
from board.bot.simulator.compiled import compiled
from board.bot.simulator.ground import advance, fits, room
from board.bot.simulator.records import NOBODY, Table, box_of
from board.bot.simulator.workspace import CLEAR, Workspace, add_move

ALIKE = math.radians(9)
"""Two directions that are so near each other are as good as one."""
ASIDE = math.radians(40)
STEP = 0.6
"""The inches that begin a split move, for those who would shoot from where they are and ride off."""


@compiled
def _marches(table: Table, work: Workspace, number: int, start: Start, main: bool) -> None:
    piece, quarry = table.pieces[number], work.focus[0].quarry
    most = max(0.0, room(table, number, start.box, piece.left / piece.level + 1, NOBODY)[0] - CLEAR)
    most = add_advance(table, work, piece, start, most, piece.left)
    if piece.range and piece.spent + start.cost < piece.move / 2:
        add_advance(table, work, piece, start, most, piece.move / 2 - piece.spent - 0.05)
    elif most > 2 and not work.focus[0].headlong:
        add_advance(table, work, piece, start, most / 2, piece.left)
    if main and quarry != NOBODY and not work.focus[0].headlong:
        enemy = table.pieces[quarry]
        gap, reach = (
            clearance(start.box, box_of(enemy)),
            max(enemy.move, enemy.dash) / enemy.level + enemy.reach,
        )
        own = (
            piece.range / 2 - 2 * start.box.deep
            if piece.range
            else max(piece.move, piece.dash) / piece.level - 1
        )
        other = piece.range - 2 * start.box.deep if piece.range else enemy.range + 0.5
        for inches in 0.75 * most, 0.25 * most, gap - 1.13 * reach, gap - own, gap - other:
            if 0.5 < inches < most - 0.5:
                add_advance(table, work, piece, start, inches, piece.left)
    add_advance(table, work, piece, start, 0.0, piece.left)


@compiled
def _stepped(table: Table, work: Workspace, number: int, toward: int) -> None:
    piece = table.pieces[number]
    box = faced(box_of(piece), toward)
    most = room(table, number, box, piece.left, NOBODY)[0] - CLEAR
    for left in piece.left, piece.move / 2 - piece.spent - 0.05, 0.6 * piece.sidestep * (piece.reach > 0):
        inches, cost = advance(table.ground, table.rules, piece, box, left / piece.sidestep, most, False)
        if inches > 0.5 and (toward == REAR or left < piece.left):
            end = Box(
                box.x + box.fx * inches, box.y + box.fy * inches, piece.fx, piece.fy, piece.half, piece.deep
            )
            move, most = add_move(work, end, piece.files, cost * piece.sidestep), inches - 0.5
            move.inches, move.toward = inches, toward


@compiled
def _turned(table: Table, number: int, start: Start, radians: float) -> Start:
    """By the cheaper of a wheel and a facing, with a run-up or a lesser wheel if it is hemmed in."""
    piece, drill = table.pieces[number], table.rules.drill
    if abs(radians) > ABOUT or (
        not drill and (4 * abs(radians) - 2 * math.pi) * start.box.half > piece.facing
    ):
        start = after_facing(table, piece, start, REAR)
        radians = 0.0 if drill else radians - math.copysign(math.pi, radians)
    for tier in BEND, 2 * BEND:
        if drill and tier < abs(radians) < 1.35 * tier:
            radians = math.copysign(tier - 1e-6, radians)
    for attempt in range(4):
        before = after_run_up(table, number, start, RUN_UP, FRONT, False) if attempt == 1 else start
        turned = after_wheel(table, number, before, radians / max(1, 2 * attempt - 2), NOBODY, False)
        if turned.cost <= piece.left:
            break
    return turned


@compiled
def list_block_moves(table: Table, work: Workspace, number: int, attacking: bool) -> None:
    """After the one of standing still."""
    piece, focus = table.pieces[number], work.focus[0]
    start = standing(piece)
    if attacking:
        list_attacks(table, work, number, start)
    main = wheel_to(start.box, focus.aim_x, focus.aim_y)
    if focus.headlong and not (piece.foes or focus.detour):
        turned = _turned(table, number, start, main)
        inches, met = room(table, number, turned.box, piece.left + 1, NOBODY)
        clear = inches > piece.left / piece.level or met == focus.quarry
        if turned.cost <= piece.left and clear and abs(turned.wheel) > 0.9 * abs(main) - 0.02:
            _marches(table, work, number, turned, True)
            return
    second = straight = 0.0
    if focus.enemies:
        enemy = table.pieces[
            work.enemies[0 if focus.detour or piece.errand else min(1, focus.enemies - 1)].number
        ]
        second = wheel_to(start.box, enemy.x, enemy.y)
    main = main if abs(main) > ALIKE else straight
    wheels = straight, main, second, main + ASIDE, main - ASIDE, math.pi
    for place in range(1 if piece.foes else len(wheels)):
        new = place < 5 or abs(main) < ABOUT
        for earlier in range(place):
            new = new and abs(wheels[place] - wheels[earlier]) > ALIKE * (1 + (place > 1))
        if new and abs(wheels[place]) <= math.pi:
            turned = _turned(table, number, start, wheels[place])
            if turned.cost <= piece.left:
                _marches(table, work, number, turned, wheels[place] == main)
    if BEND < abs(main) < ABOUT and not piece.foes:
        turned = after_facing(table, piece, start, RIGHT if main > 0 else LEFT)
        if turned.cost <= piece.left and fits(table, number, turned.box, NOBODY):
            _marches(table, work, number, turned, False)
    if piece.splits and piece.spent == 0 and not (piece.foes or focus.headlong):
        space = room(table, number, start.box, 1.0, NOBODY)[0] - CLEAR
        add_advance(table, work, piece, start, min(STEP, space), piece.left)
    for toward in REAR, LEFT, RIGHT:
        if piece.sidestep:
            _stepped(table, work, number, toward)
