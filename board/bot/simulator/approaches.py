"""Roughly how soon one piece could get to another. It is asked very often, so it looks for no real way."""

import math
from typing import NamedTuple

from board.bot.model.ground_grid import BARRED
from board.bot.simulator.boxes import (
    REAR,
    Box,
    angle,
    clamp,
    clearance,
    length,
    local,
    nearest_point,
    point_at,
    quarter,
)
from board.bot.simulator.compiled import Records, compiled
from board.bot.simulator.ground import crossing, front_price
from board.bot.simulator.records import (
    BotPiece,
    Rules,
    Square,
)

BEND = math.radians(45)
"""A charge bends no further, and a turn of no more is the cheapest."""
FACING = math.radians(80)
"""Beyond this a block would change its facing, and not wheel."""
WORSE_END = 0.7
"""What the worse ground under the two ends of a front counts for, since there may be a better way."""
DOUBT = 0.2
"""The share of a move over which being in reach shades into being out of it."""


class Approach(NamedTuple):
    gap: float
    wheel: float
    side: int
    """The side of the enemy that it would strike."""
    turns: float
    """The moves that would take it into melee."""
    charge: bool


@compiled
def drill_price(piece: BotPiece, radians: float) -> float:
    tier = 0 if radians <= BEND + 1e-6 else 1 if radians <= 2 * BEND + 1e-6 else 2
    return piece.turn_prices[tier] * (radians >= 0.02)


@compiled
def turn_price(rules: Rules, piece: BotPiece, box: Box, radians: float) -> float:
    if rules.loose or radians < 0.02:
        return 0.0
    if rules.drill:
        return max(drill_price(piece, radians), min(radians, 2 * BEND) * box.half * piece.level)
    facing = min((math.pi - radians) * box.half, abs(2 * BEND - radians) * box.deep + 0.5)
    return min(2 * radians * box.half * piece.level, piece.facing + 2 * facing * piece.level)


@compiled
def _going(
    ground: Records[Square],
    rules: Rules,
    piece: BotPiece,
    half: float,
    x0: float,
    y0: float,
    x1: float,
    y1: float,
) -> tuple[float, bool]:
    """What an inch of the way to an enemy costs on the whole, and whether a charge could follow it.

    A block pays for the worst ground under its front. Under a drill only its middle counts, and it may aim
    that to either side, since it need only touch him with a corner.
    """
    inches = length(x1 - x0, y1 - y0) + 1e-6
    dx, dy = (y0 - y1) * half / inches, (x1 - x0) * half / inches
    if not (rules.loose or rules.drill):
        one = crossing(ground, rules, piece, x0 + dx, y0 + dy, x1 + dx, y1 + dy)[0]
        other = crossing(ground, rules, piece, x0 - dx, y0 - dy, x1 - dx, y1 - dy)[0]
        return (WORSE_END * max(one, other) + (1 - WORSE_END) * min(one, other)) / inches, True
    cost, smooth = crossing(ground, rules, piece, x0, y0, x1, y1)
    for sign in -1.0, 1.0:
        if rules.drill and not smooth:
            aside, smooth = crossing(ground, rules, piece, x0, y0, x1 + sign * dx, y1 + sign * dy)
            cost = min(cost, aside)
    return cost / inches, smooth


@compiled
def approach(ground: Records[Square], rules: Rules, piece: BotPiece, box: Box, enemy: Box) -> Approach:
    """With a whole move. The ground is looked at only if the enemy is near. A flier falls on his rear."""
    if piece.wing:
        gap = max(0.0, clearance(box, enemy))
        return Approach(gap, 0.0, REAR, gap / piece.wing, False)
    x, y = point_at(box, 0.0, 0.0 if rules.loose else box.deep)
    near_x, near_y = nearest_point(enemy, x, y)
    right, ahead = local(box, near_x, near_y)
    if rules.loose:
        gap, wheel, turning = max(0.0, length(right, ahead) - box.half), angle(right, ahead), 0.0
        side = quarter(Box(enemy.x, enemy.y, enemy.fx, enemy.fy, 0.0, 0.0), x, y)
    else:
        aside, ahead, side = max(0.0, abs(right) - box.half), ahead - box.deep, quarter(enemy, x, y)
        gap, wheel = length(aside, ahead), angle(aside, ahead)
        right, ahead = local(box, enemy.x, enemy.y)
        squarely = angle(max(0.0, abs(right) - max(box.half, enemy.half)), ahead - box.deep)
        turning = turn_price(rules, piece, box, max(wheel, (wheel + squarely) / 2))
        if wheel > FACING:  # it faces that way, and sets off from its flank or its rear
            gap = max(0.0, clearance(box, enemy))
            turning = drill_price(piece, angle(right, ahead)) if rules.drill else turning
    inches = max(0.0, gap - rules.reach - piece.reach)
    going, smooth = inches * piece.level, True
    if 0 < going < 1.3 * max(piece.move, piece.dash):
        price, smooth = _going(ground, rules, piece, box.half, x, y, near_x, near_y)
        way_round = 1.5 * going + piece.move
        going = inches * price if inches * price < BARRED / 8 else way_round
        if turning and not rules.drill:
            turning *= min(front_price(ground, rules, piece.gait, box, 0.0) / piece.level, 3.0)
    turns = (turning + going) / piece.move
    charge = piece.dash > 0 and smooth and wheel <= BEND
    if charge:
        turns = min(turns, (going + wheel * box.half) / piece.dash)
    return Approach(gap, wheel, side, turns, charge)


@compiled
def chance_to_reach(way: Approach) -> float:
    return clamp((1.02 - way.turns) / DOUBT + 0.5, 0.0, 1.0)
