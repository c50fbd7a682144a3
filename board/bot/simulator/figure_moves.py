"""The candidate moves of a single man, who turns for nothing and walks round his friends."""

import math

from board.bot.simulator.approaches import BEND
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
from board.bot.simulator.ground import crossing, fits, in_the_way, is_smooth_all_the_way
from board.bot.simulator.records import NOBODY, Table, box_of, can_strike
from board.bot.simulator.workspace import Workspace, add_move
from board.engine.formation import Loose

OPPONENTS = 5
"""He looks for places from which to attack so many, the nearest."""
SURELY = 0.25
"""The inches by which he comes nearer than he need to an enemy, or keeps further off."""
CLOSE_UP = 0.7
"""The inches between two men who stand toe to toe."""
WEAVING, JOSTLING = 1.03, 0.8
"""What any walk is multiplied by, and the inches that it takes to get past those in the way."""
PLACES = tuple(
    (math.sin(math.radians(degrees)), math.cos(math.radians(degrees)), out)
    for degrees, out in (
        (0, 1.0), (45, 0.85), (-45, 0.85), (0, 0.0), (20, 0.9), (-20, 0.9), (10, 0.45), (50, 0.1), (-50, 0.1),
        (75, 0.8), (-75, 0.8),
    )
)  # fmt: skip
USUAL = 4
"""He attacks from so far round an enemy, and so far out from toe to toe. So many places are always tried."""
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
def remoteness_of(box: Box, x: float, y: float) -> float:
    """A man is taken to be squaring up to the enemy who has the least."""
    right, ahead = local(box, x, y)
    return length(right, ahead) + math.degrees(angle(right, ahead)) / DEGREES_TO_THE_INCH


@compiled
def _opponent(table: Table, work: Workspace, box: Box, reach: float) -> int:
    """The enemy in reach whom the referee would take him to be squaring up to."""
    least, found = math.inf, NOBODY
    for place in range(work.focus[0].enemies):
        other = work.enemies[place].number
        enemy = box_of(table.pieces[other])
        remoteness = remoteness_of(box, enemy.x, enemy.y)
        if remoteness < least and clearance(box, enemy) <= reach:
            least, found = remoteness, other
    return found


@compiled
def _attack_from(
    table: Table, work: Workspace, number: int, other: int, x: float, y: float, any_foe: bool
) -> bool:
    """Returns whether he can. With `any_foe` he makes do with another, if that one would be his opponent."""
    piece, enemy = table.pieces[number], table.pieces[other]
    cost = length(x - piece.x, y - piece.y) * piece.level
    end = looking_at(Box(x, y, piece.fx, piece.fy, piece.half, piece.deep), enemy.x, enemy.y)
    if cost < 0.2 or cost > max(piece.left, piece.dash) or not fits(table, number, end, NOBODY):
        return False
    foe = _opponent(table, work, end, table.rules.reach)
    will_do = any_foe and foe != NOBODY and can_strike(table.matchups, piece, table.pieces[foe])
    return (foe == other or will_do) and _add_attack(table, work, number, foe, x, y)


@compiled
def _add_attack(table: Table, work: Workspace, number: int, other: int, x: float, y: float) -> bool:
    """Returns whether he can get to the place."""
    piece, enemy, rules = table.pieces[number], box_of(table.pieces[other]), table.rules
    end = looking_at(Box(x, y, piece.fx, piece.fy, piece.half, piece.deep), enemy.x, enemy.y)
    cost, smooth = _walk_cost(table, work, number, piece.x, piece.y, x, y)
    right, ahead = local(box_of(piece), x, y)
    crowded = in_the_way(table.pieces, number, other, piece.x, piece.y, x, y, 1.2 * piece.half)
    charge = (
        piece.spent == 0
        and smooth
        and cost <= piece.dash
        and angle(right, ahead) < BEND - 0.02
        and not crowded
        and is_smooth_all_the_way(table, piece, end)
    )
    cost += JOSTLING * crowded
    via_x, via_y, goes_round = 0.0, 0.0, cost == math.inf
    if goes_round:
        toward = looking_at(enemy, piece.x, piece.y)
        aside = piece.half + enemy.half + rules.control + 2 * SURELY
        via_x, via_y = point_at(toward, math.copysign(aside, local(toward, x, y)[0]), 0.0)
        cost = _walk_cost(table, work, number, piece.x, piece.y, via_x, via_y)[0]
        cost += _walk_cost(table, work, number, via_x, via_y, x, y)[0]
    if not (charge or cost <= piece.left):
        return False
    move = add_move(work, end, 1, cost)
    move.target, move.contact, move.charge = other, 0.5, charge
    move.side = quarter(Box(enemy.x, enemy.y, enemy.fx, enemy.fy, 0.0, 0.0), x, y)
    move.via_x, move.via_y, move.goes_round = via_x, via_y, goes_round
    return True


@compiled
def _attacks(table: Table, work: Workspace, number: int, other: int) -> None:
    """From the usual places, or else from any gap in the crowd; and on his left and behind him."""
    piece, enemy = table.pieces[number], box_of(table.pieces[other])
    toward, found = looking_at(enemy, piece.x, piece.y), False
    right, ahead = local(enemy, toward.x + toward.fx, toward.y + toward.fy)
    far = piece.deep + table.rules.reach - SURELY
    far += min(enemy.half / (abs(right) + 1e-6), enemy.deep / (abs(ahead) + 1e-6))
    if length(piece.x - enemy.x, piece.y - enemy.y) - far > max(piece.left, piece.dash) / piece.level:
        return
    near = piece.deep + enemy.deep + CLOSE_UP
    for attempt, (right, ahead, out) in enumerate(PLACES):
        if found and attempt >= USUAL:
            break
        x, y = point_at(toward, right * (near + out * (far - near)), ahead * (near + out * (far - near)))
        any_foe = attempt >= USUAL and work.focus[0].moves <= 1 + work.focus[0].headlong
        found |= _attack_from(table, work, number, other, x, y, any_foe)
    x, y = point_at(enemy, -0.7 * far, 0.5 * far)
    _attack_from(table, work, number, other, x, y, False)
    if quarter(enemy, piece.x, piece.y) != REAR:
        aside = piece.half + enemy.half + table.rules.control + SURELY
        x, y = point_at(enemy, math.copysign(aside, local(enemy, piece.x, piece.y)[0]), -1.3 * aside)
        _attack_from(table, work, number, other, x, y, False)


@compiled
def _walk(table: Table, work: Workspace, number: int, dx: float, dy: float, left: float) -> None:
    """Toward an offset, for no more than `left`. He ends facing his quarry, and out of melee."""
    piece, focus, inches = table.pieces[number], work.focus[0], length(dx, dy) + 1e-6
    share = min(1.0, left / piece.level / WEAVING / inches)
    cost = _walk_cost(table, work, number, piece.x, piece.y, piece.x + dx * share, piece.y + dy * share)[0]
    share *= min(1.0, left / (cost + 1e-6))
    if inches * share < 0.5:
        return
    watched = table.pieces[focus.quarry] if focus.quarry != NOBODY else piece
    for part in 1.0, 0.85:  # he stops short, if his place is taken
        x, y = piece.x + dx * share * part, piece.y + dy * share * part
        end = looking_at(Box(x, y, dx / inches, dy / inches, piece.half, piece.deep), watched.x, watched.y)
        if fits(table, number, end, NOBODY):
            if _opponent(table, work, end, table.rules.reach + SURELY) == NOBODY:
                add_move(work, end, 1, part * min(cost, left))
            return


@compiled
def list_figure_moves(table: Table, work: Workspace, number: int, attacking: bool) -> None:
    """After the one of standing still."""
    piece, focus = table.pieces[number], work.focus[0]
    for place in range(min(OPPONENTS, focus.enemies) * attacking):
        other = work.enemies[place].number
        if can_strike(table.matchups, piece, table.pieces[other]):
            listed = focus.moves
            _attacks(table, work, number, other)
            if focus.headlong and focus.moves > listed:
                break
    ahead = looking_at(box_of(piece), focus.aim_x, focus.aim_y)
    dx, dy, half = (
        ahead.fx * piece.move,
        ahead.fy * piece.move,
        min(piece.left, piece.move / 2 - piece.spent - 0.05),
    )
    half = half if half > 0 else piece.left / 2
    if focus.headlong:
        listed = focus.moves
        _walk(table, work, number, dx, dy, piece.left)
        if focus.moves > listed:
            _walk(table, work, number, dx, dy, half)
            return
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
