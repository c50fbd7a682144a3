"""The steps from which a block's moves are made up."""

import math
from typing import NamedTuple

from board.bot.simulator.approaches import drill_price
from board.bot.simulator.boxes import FRONT, REAR, Box, faced, length, point_at, shifted, wheeled
from board.bot.simulator.compiled import compiled
from board.bot.simulator.ground import advance, fits, footing, formed, front_price, is_smooth, room, square_at
from board.bot.simulator.records import NOBODY, BotPiece, Candidate, Table, box_of
from board.bot.simulator.workspace import Workspace, add_move

ABOUT = math.radians(135)
"""Beyond this it faces about."""
RUN_UP = 2.5
"""The inches that it goes ahead to get clear of its neighbours before a wheel."""
STAGES = 0.15, 0.5, 0.85
"""The shares of a wheel at which the ground is looked at."""


class Start(NamedTuple):
    """Where a block stands once it has turned, and how it came there."""

    box: Box
    files: int
    cost: float
    face: int
    run_up: float
    run_toward: int
    wheel: float


@compiled
def standing(piece: BotPiece) -> Start:
    return Start(box_of(piece), piece.files, 0.0, FRONT, 0.0, FRONT, 0.0)


@compiled
def after_facing(table: Table, piece: BotPiece, start: Start, side: int) -> Start:
    box = faced(start.box, side)
    files = max(1, min(math.ceil(piece.figures), round(2 * box.half / piece.base_width)))
    price = (
        min(piece.left, piece.turn_prices[2 if side == REAR else 1]) if table.rules.drill else piece.facing
    )
    return Start(formed(piece, box, files), files, start.cost + price, side, 0.0, FRONT, 0.0)


@compiled
def after_run_up(table: Table, number: int, start: Start, most: float, toward: int, charging: bool) -> Start:
    """A few inches in any direction, without turning."""
    piece, box = table.pieces[number], faced(start.box, toward)
    most = min(most, room(table, number, box, most + 1, NOBODY)[0] - 0.1)
    dearer = 1.0 if toward == FRONT else piece.sidestep
    inches, cost = advance(table.ground, table.rules, piece, box, piece.left / dearer, most, charging)
    end = faced(shifted(box, 0.0, inches), -toward % 4)
    return Start(end, start.files, start.cost + cost * dearer, start.face, inches, toward, 0.0)


@compiled
def _drilled_price(piece: BotPiece, start: Start, radians: float) -> float:
    """Only the net turn that is made in one place is paid for."""
    faced_by = ((start.face + 1) % 4 - 1) * math.pi / 2 * (start.run_up == 0)
    net = abs((faced_by + radians + math.pi) % (2 * math.pi) - math.pi)
    return drill_price(piece, net) - drill_price(piece, abs(faced_by))


@compiled
def after_wheel(
    table: Table, number: int, start: Start, radians: float, quarry: int, charging: bool
) -> Start:
    """It costs too much if there is no room. Running into the quarry is no matter."""
    piece, rules, box = table.pieces[number], table.rules, start.box
    if abs(radians) < 0.02:
        return start
    cost = 2 * abs(radians) * box.half * piece.level
    if footing(table.ground, rules, box).clear <= 2 * box.half + 1:
        price = 0.0
        for share in STAGES:
            price += front_price(table.ground, rules, piece.gait, wheeled(box, radians * share), 0.0)
        cost *= price / len(STAGES) / piece.level
    if rules.drill:
        cost = max(cost / 2, 0.0 if charging else _drilled_price(piece, start, radians))
    end = wheeled(box, radians)
    if rules.drill and footing(table.ground, rules, end).kind != footing(table.ground, rules, box).kind:
        x, y = point_at(end, 0.0, end.deep)
        cost = max(cost, square_at(table.ground, rules, piece.gait, x, y).fee)
    for stage in box, wheeled(box, radians / 2):
        if charging and not is_smooth(footing(table.ground, rules, stage), stage.fx, stage.fy):
            cost = math.inf
    if start.cost + cost <= max(piece.left, piece.dash * charging):
        for share in 1.0, 0.66, 0.33, 0.12:
            if share < 1 and abs(radians) * share < 0.1:
                break
            if not fits(table, number, wheeled(box, radians * share), quarry):
                cost = math.inf
                break
    return Start(end, start.files, start.cost + cost, start.face, start.run_up, start.run_toward, radians)


@compiled
def add_turned(work: Workspace, start: Start, end: Box, cost: float) -> Candidate:
    move = add_move(work, end, start.files, cost)
    move.face, move.wheel = start.face, start.wheel
    move.run_up, move.run_toward = start.run_up, start.run_toward
    return move


@compiled
def add_advance(
    table: Table, work: Workspace, piece: BotPiece, start: Start, most: float, left: float
) -> float:
    """Lists the advance of at most so many inches, for at most so much in all. Returns the inches."""
    inches, cost = advance(table.ground, table.rules, piece, start.box, left - start.cost, most, False)
    end, last = shifted(start.box, 0.0, inches), work.moves[work.focus[0].moves - 1]
    same = length(last.x - end.x, last.y - end.y) < 0.4 and last.fx * end.fx + last.fy * end.fy > 0.99
    if start.cost + inches > 0.2 and not same:
        add_turned(work, start, end, start.cost + cost).inches = inches
    return inches
