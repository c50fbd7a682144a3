"""The steps from which a block's moves are made up."""

import math
from typing import NamedTuple

from board.bot.simulator.boxes import REAR, Box, faced, length, point_at, shifted, wheeled
from board.bot.simulator.compiled import compiled
from board.bot.simulator.ground import advance, fits, footing, formed, is_smooth, price_of, room, square_at
from board.bot.simulator.odds import turn_price
from board.bot.simulator.records import NOBODY, BotPiece, Candidate, Table
from board.bot.simulator.workspace import Workspace, add_move

ABOUT = math.radians(135)
"""Beyond this it faces about."""
RUN_UP = 2.5
"""The inches that it goes ahead to get clear of its neighbours before a wheel."""


class Start(NamedTuple):
    """Where a block stands once it has turned, and how it came there."""

    box: Box
    files: int
    cost: float
    face: int
    run_up: float
    wheel: float


@compiled
def after_facing(table: Table, piece: BotPiece, start: Start, side: int) -> Start:
    box = faced(start.box, side)
    files = max(1, min(math.ceil(piece.figures), round(2 * box.half / piece.base_width)))
    price = (
        min(piece.left, piece.turn_prices[2 if side == REAR else 1]) if table.rules.drill else piece.facing
    )
    return Start(formed(piece, box, files), files, start.cost + price, side, 0.0, 0.0)


@compiled
def after_run_up(table: Table, number: int, start: Start, charging: bool) -> Start:
    piece, most = table.pieces[number], min(RUN_UP, room(table, number, start.box, RUN_UP + 1, NOBODY)[0] - 1)
    inches, cost = advance(table.ground, table.rules, piece, start.box, piece.left / 2, most, charging)
    return Start(shifted(start.box, 0.0, inches), start.files, start.cost + cost, start.face, inches, 0.0)


@compiled
def after_wheel(
    table: Table, number: int, start: Start, radians: float, quarry: int, charging: bool
) -> Start:
    """It costs too much if there is no room. Running into the quarry is no matter."""
    piece, rules, box = table.pieces[number], table.rules, start.box
    if abs(radians) < 0.02:
        return start
    x, y = point_at(box, 0.0, box.deep)
    cost = (
        2
        * abs(radians)
        * box.half
        * price_of(square_at(table.ground, rules, piece.gait, x, y), box.fx, box.fy)
    )
    if rules.drill:
        cost = max(cost / 2, 0.0 if charging else turn_price(rules, piece, box, abs(radians)))
    end = wheeled(box, radians)
    for stage in box, wheeled(box, radians / 2):
        if charging and not is_smooth(footing(table.ground, rules, stage), stage.fx, stage.fy):
            cost = math.inf
    if start.cost + cost <= max(piece.left, piece.dash * charging):
        for share in 1.0, 0.5, 0.2:
            if share < 1 and abs(radians) * share < 0.1:
                break
            if not fits(table, number, wheeled(box, radians * share), quarry):
                cost = math.inf
                break
    return Start(end, start.files, start.cost + cost, start.face, start.run_up, radians)


@compiled
def add_turned(work: Workspace, start: Start, end: Box, cost: float) -> Candidate:
    move = add_move(work, end, start.files, cost)
    move.face, move.run_up, move.wheel = start.face, start.run_up, start.wheel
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
