"""The candidate moves of a single man, who turns for nothing and walks round his friends."""

import math

from board.bot.simulator.boxes import (
    REAR,
    Box,
    angle,
    clearance,
    crosses,
    length,
    local,
    looking_at,
    point_at,
    quarter,
)
from board.bot.simulator.compiled import compiled
from board.bot.simulator.ground import crossing, fits, in_the_way
from board.bot.simulator.odds import BEND
from board.bot.simulator.records import NOBODY, Table, box_of
from board.bot.simulator.workspace import Workspace, add_move
from board.engine.formation import Loose

OPPONENTS = 4
"""He looks for places from which to attack so many, the nearest."""
SURELY = 0.25
"""The inches by which he comes nearer than he need to an enemy, or keeps further off."""
CLOSE_UP = 0.7
"""The inches between two men who stand toe to toe."""
WEAVING, JOSTLING = 1.03, 0.8
"""What any walk is multiplied by, and the inches that it takes to get past those in the way."""
DEGREES_TO_THE_INCH = Loose.DEGREES_TO_THE_INCH


@compiled
def _walk_cost(
    table: Table, work: Workspace, number: int, x0: float, y0: float, x1: float, y1: float
) -> tuple[float, bool]:
    """As `crossing`, but it costs too much if an enemy would stop him."""
    piece = table.pieces[number]
    for place in range(work.focus[0].enemies):
        if crosses(
            x0, y0, x1, y1, box_of(table.pieces[work.enemies[place].number]), piece.half + table.rules.control
        ):
            return math.inf, False
    cost, smooth = crossing(table.ground, table.rules, piece, x0, y0, x1, y1)
    return cost * WEAVING, smooth


@compiled
def _opponent(table: Table, work: Workspace, box: Box, reach: float) -> int:
    """The enemy in reach whom the referee would take him to be squaring up to."""
    least, found = math.inf, NOBODY
    for place in range(work.focus[0].enemies):
        other = work.enemies[place].number
        enemy = box_of(table.pieces[other])
        right, ahead = local(box, enemy.x, enemy.y)
        remoteness = length(right, ahead) + math.degrees(angle(right, ahead)) / DEGREES_TO_THE_INCH
        if remoteness < least and clearance(box, enemy) <= reach:
            least, found = remoteness, other
    return found


@compiled
def _attack_from(table: Table, work: Workspace, number: int, other: int, x: float, y: float) -> None:
    piece, enemy, rules = table.pieces[number], box_of(table.pieces[other]), table.rules
    inches = length(x - piece.x, y - piece.y)
    if not 0.2 < inches * piece.level < max(piece.left, piece.dash):
        return
    cost, smooth = _walk_cost(table, work, number, piece.x, piece.y, x, y)
    right, ahead = local(box_of(piece), x, y)
    crowded = in_the_way(table.pieces, number, other, piece.x, piece.y, x, y, 1.2 * piece.half)
    charge = smooth and cost <= piece.dash and angle(right, ahead) < BEND - 0.02 and not crowded
    cost += JOSTLING * crowded
    via_x, via_y, goes_round = 0.0, 0.0, cost == math.inf
    if goes_round:
        toward = looking_at(enemy, piece.x, piece.y)
        aside = piece.half + enemy.half + rules.control + 2 * SURELY
        via_x, via_y = point_at(toward, math.copysign(aside, local(toward, x, y)[0]), 0.0)
        cost = _walk_cost(table, work, number, piece.x, piece.y, via_x, via_y)[0]
        cost += _walk_cost(table, work, number, via_x, via_y, x, y)[0]
    end = looking_at(Box(x, y, piece.fx, piece.fy, piece.half, piece.deep), enemy.x, enemy.y)
    if (
        (charge or cost <= piece.left)
        and _opponent(table, work, end, rules.reach) == other
        and fits(table, number, end, NOBODY)
    ):
        move = add_move(work, end, 1, cost)
        move.target, move.contact, move.charge = other, 0.5, charge
        move.side = quarter(Box(enemy.x, enemy.y, enemy.fx, enemy.fy, 0.0, 0.0), x, y)
        move.via_x, move.via_y, move.goes_round = via_x, via_y, goes_round


@compiled
def _attacks(table: Table, work: Workspace, number: int, other: int) -> None:
    """At arm's length ahead and to each side; toe to toe; and on his left and behind him."""
    piece, enemy = table.pieces[number], box_of(table.pieces[other])
    toward = looking_at(enemy, piece.x, piece.y)
    far, near = (
        piece.deep + min(enemy.half, enemy.deep) + table.rules.reach - SURELY,
        piece.deep + enemy.deep + CLOSE_UP,
    )
    behind = math.copysign(1.0, local(enemy, piece.x, piece.y)[0]) * (
        piece.half + enemy.half + table.rules.control + SURELY
    )
    for attempt, (right, ahead) in enumerate(
        (
            (0.0, far),
            (0.7 * far, 0.7 * far),
            (-0.7 * far, 0.7 * far),
            (0.0, near),
            (-0.8 * far, 0.55 * far),
            (behind, -1.3 * abs(behind)),
        )
    ):
        if attempt < 5 or quarter(enemy, piece.x, piece.y) != REAR:
            x, y = point_at(toward if attempt < 4 else enemy, right, ahead)
            _attack_from(table, work, number, other, x, y)


@compiled
def _walk(table: Table, work: Workspace, number: int, dx: float, dy: float, left: float) -> None:
    """Toward an offset, for no more than `left`. He ends facing his quarry, and out of melee."""
    piece, focus, inches = table.pieces[number], work.focus[0], length(dx, dy) + 1e-6
    share = min(1.0, left / piece.level / WEAVING / inches)
    cost = _walk_cost(table, work, number, piece.x, piece.y, piece.x + dx * share, piece.y + dy * share)[0]
    share *= min(1.0, left / (cost + 1e-6))
    if inches * share < 0.5:
        return
    x, y = piece.x + dx * share, piece.y + dy * share
    watched = table.pieces[focus.quarry] if focus.quarry != NOBODY else piece
    end = looking_at(Box(x, y, dx / inches, dy / inches, piece.half, piece.deep), watched.x, watched.y)
    if _opponent(table, work, end, table.rules.reach + SURELY) == NOBODY and fits(table, number, end, NOBODY):
        add_move(work, end, 1, min(cost, left))


@compiled
def list_figure_moves(table: Table, work: Workspace, number: int, attacking: bool) -> None:
    """After the one of standing still."""
    piece, focus = table.pieces[number], work.focus[0]
    for place in range(min(OPPONENTS, focus.enemies) * attacking):
        other = work.enemies[place].number
        if table.matchups[piece.kind, table.pieces[other].kind].hurts:
            _attacks(table, work, number, other)
    ahead = looking_at(box_of(piece), focus.aim_x, focus.aim_y)
    dx, dy, half = (
        ahead.fx * piece.move,
        ahead.fy * piece.move,
        min(piece.left, piece.move / 2 - piece.spent - 0.05),
    )
    half = half if half > 0 else piece.left / 2
    for right, forward, left in (
        (0.0, 1.0, piece.left), (0.0, 1.0, 0.75 * piece.left), (0.0, 1.0, half), (0.0, 1.0, half / 2),
        (0.0, -1.0, piece.left), (0.0, -1.0, half), (0.0, -1.0, half / 3),
        (0.7, 0.7, piece.left), (-0.7, 0.7, piece.left), (1.0, 0.0, half), (-1.0, 0.0, half),
        (0.8, -0.6, piece.left), (-0.8, -0.6, piece.left),
    ):  # fmt: skip
        _walk(table, work, number, dx * forward - dy * right, dy * forward + dx * right, left)
    _walk(table, work, number, 0.8 * (focus.middle_x - piece.x), 0.8 * (focus.middle_y - piece.y), piece.left)
    if piece.errand:
        _walk(table, work, number, piece.errand_x - piece.x, piece.errand_y - piece.y, piece.left)
    if focus.quarry != NOBODY:
        enemy = table.pieces[focus.quarry]
        toward, gap = looking_at(box_of(piece), enemy.x, enemy.y), clearance(box_of(piece), box_of(enemy))
        reach = 1.13 * max(enemy.move, enemy.dash) / enemy.level + table.rules.reach
        for inches in gap - reach, gap - (piece.range - 1 if piece.range else table.rules.reach + 1):
            if abs(inches) * piece.level < piece.left:
                _walk(table, work, number, toward.fx * inches, toward.fy * inches, piece.left)
