"""Taking stock before a piece's moves are weighed: its neighbours, and its goal."""

import math

from board.bot.model.ground_grid import BARRED
from board.bot.simulator.approaches import approach, chance_to_reach, turn_price
from board.bot.simulator.boxes import FAR, FRONT, Box, angle, clearance, length, local, point_at
from board.bot.simulator.compiled import Records, compiled
from board.bot.simulator.ground import crossing
from board.bot.simulator.odds import blows, firepower, first_round, harm, likely_contact, morale_weight
from board.bot.simulator.outlook import describe_piece, survey_armies
from board.bot.simulator.records import (
    LATER,
    NOBODY,
    BotPiece,
    Table,
    box_of,
    can_strike,
    is_free,
    striking_distance,
    worth_of,
)
from board.bot.simulator.routes import cell_at, cost_at, find_costs, onward
from board.bot.simulator.workspace import NEIGHBOURS, REMEMBERED, Neighbour, Workspace

SHUNNED = 20.0
"""An enemy who is in flight, or can't be hurt, is taken as so many inches further off."""
DISTANT = 22.0
"""A goal that is so many inches off is placed only roughly, so that one route serves for many."""
HEAVY = 0.25
"""It goes round ground that would cost so much of a move. A `headlong` block goes round only what bars it."""


@compiled
def _list_nearest(pieces: Records[BotPiece], number: int, side: int, found: Records[Neighbour]) -> int:
    piece, count = pieces[number], 0
    for other in range(len(pieces)):
        near = pieces[other]
        if near.present and near.side == side and other != number:
            apart = length(near.x - piece.x, near.y - piece.y) - near.half + SHUNNED / 4 * near.routed
            if count < NEIGHBOURS or apart < found[NEIGHBOURS - 1].apart:
                count = min(NEIGHBOURS, count + 1)
                place = count - 1
                while place and found[place - 1].apart > apart:
                    found[place].number, found[place].apart = found[place - 1].number, found[place - 1].apart
                    place -= 1
                found[place].number, found[place].apart = other, apart
    return count


@compiled
def _digest(piece: BotPiece) -> float:
    """A number that changes if it moves, or its shape or its pace does. The factors are arbitrary."""
    shape = piece.fx + 1.37 * piece.fy + 1.93 * piece.half + 2.71 * piece.deep
    pace = piece.dash + 41.9 * piece.move + 3.7 * piece.gait
    return piece.x + 97.3 * piece.y + 7.13 * shape + 0.173 * pace


@compiled
def _chance_to_reach(table: Table, work: Workspace, number: int, other: int) -> float:
    """It is remembered, since all of their neighbours ask."""
    piece, enemy = table.pieces[number], table.pieces[other]
    known = work.reaches[number % REMEMBERED, other % REMEMBERED]
    places = _digest(piece) * math.pi + _digest(enemy)
    if known.places != places:
        way = approach(table.ground, table.rules, piece, box_of(piece), box_of(enemy))
        known.places, known.chance = places, chance_to_reach(way)
    return known.chance


@compiled
def _size_up(table: Table, work: Workspace, number: int, rival: Neighbour) -> None:
    """What one enemy and the piece's friends can do to each other."""
    rules, matchups, piece, enemy = (
        table.rules,
        table.matchups,
        table.pieces[number],
        table.pieces[rival.number],
    )
    box = box_of(enemy)
    tied = table.contacts[number, rival.number].figures + table.contacts[rival.number, number].figures > 0
    rival.free = not enemy.routed and enemy.foes == tied
    rival.choices = rival.marks = rival.menace = rival.joiners = rival.cover = rival.beset = rival.wearing = (
        0.0
    )
    rival.weight, rival.nearest = -morale_weight(enemy), FAR
    dealt, taken = first_round(
        matchups, rules, piece, enemy, FRONT, likely_contact(box_of(piece), box, FRONT), False
    )
    rival.gain = harm(enemy, dealt) * worth_of(rules, enemy) - harm(piece, taken) * worth_of(rules, piece)
    for place in range(work.focus[0].friends):
        near = work.friends[place]
        friend = table.pieces[near.number]
        apart = length(friend.x - enemy.x, friend.y - enemy.y) - friend.half - enemy.half
        figures = table.contacts[near.number, rival.number].figures
        rival.nearest = min(rival.nearest, apart + FAR * friend.routed)
        if figures > 0:
            rival.beset += worth_of(rules, friend)
            rival.wearing += blows(matchups, friend, enemy, LATER, figures, False)
            rival.weight += morale_weight(friend)
        elif near.free and friend.fights and apart < striking_distance(friend) + rules.reach + 3:
            chance = _chance_to_reach(table, work, near.number, rival.number)
            rival.cover += chance * worth_of(rules, friend)
            rival.joiners += chance * worth_of(rules, friend) * (not friend.moved)
        if near.free and near.mark == NOBODY and apart < friend.range and enemy.foes == 0:
            near.mark = rival.number
        if rival.free and friend.foes == 0 and apart < enemy.range:
            rival.marks += 1
            rival.menace = max(rival.menace, firepower(matchups, enemy, friend))
        if rival.free and enemy.fights and apart < striking_distance(enemy) + rules.reach + 3:
            chance = _chance_to_reach(table, work, rival.number, near.number)
            dealt = blows(matchups, enemy, friend, FRONT, float(min(enemy.files, friend.files)), False)
            rival.choices += chance
            rival.menace = max(rival.menace, chance * harm(friend, dealt) * worth_of(rules, friend))
            if chance > 0.3 and friend.range and near.chaser == NOBODY and not enemy.range:
                near.chaser = rival.number


@compiled
def way_cost(table: Table, work: Workspace, piece: BotPiece, box: Box) -> float:
    """What it would cost to reach its goal from a place, with the turn toward it."""
    focus, rules = work.focus[0], table.rules
    x, y = point_at(box, 0.0, 0.0 if rules.loose else box.deep)
    aim_x, aim_y = focus.goal_x, focus.goal_y
    cost = length(aim_x - x, aim_y - y) * piece.level
    if focus.detour:
        costs = work.routes.costs[piece.gait, focus.goal_cell]
        cost = cost_at(costs, rules, x, y)
        if not rules.loose and cost > 6 * piece.level:
            aim_x, aim_y = onward(costs, work.routes.prices[piece.gait], rules, x, y)
    right, ahead = local(box, aim_x, aim_y)
    return cost + min(1.3 * piece.move, turn_price(rules, piece, box, max(0.0, angle(right, ahead) - 0.2)))


@compiled
def _choose_goal(table: Table, work: Workspace, piece: BotPiece) -> None:
    focus, rules, least = work.focus[0], table.rules, FAR
    focus.quarry, focus.goal_x, focus.goal_y = NOBODY, piece.x + piece.fx, piece.y + piece.fy
    for place in range(focus.enemies):
        rival = work.enemies[place]
        enemy = table.pieces[rival.number]
        inches = clearance(box_of(piece), box_of(enemy)) if focus.headlong else rival.apart
        shoots = piece.range > 0 and table.matchups[piece.kind, enemy.kind].hurts
        inches += SHUNNED * (enemy.routed or not (shoots or can_strike(table.matchups, piece, enemy)))
        if inches < least:
            least, focus.quarry, focus.goal_x, focus.goal_y = inches, rival.number, enemy.x, enemy.y
    if piece.errand:
        focus.goal_x, focus.goal_y = piece.errand_x, piece.errand_y
    focus.aim_x, focus.aim_y, focus.detour = focus.goal_x, focus.goal_y, False
    box, inches = box_of(piece), length(focus.goal_x - piece.x, focus.goal_y - piece.y)
    heavy = (piece.move if rules.loose else BARRED / 8) if focus.headlong else HEAVY * piece.move
    for corner in -box.half, box.half:
        x, y = point_at(box, corner, 0.0)
        cost = crossing(table.ground, rules, piece, x, y, focus.goal_x + x - box.x, focus.goal_y + y - box.y)[
            0
        ]
        focus.detour |= inches > 5 and cost - inches * piece.level > heavy
    if focus.detour:
        prices = work.routes.prices[piece.gait]
        focus.goal_cell = cell_at(prices, rules, focus.goal_x, focus.goal_y, 3 if inches > DISTANT else 1)
        costs = work.routes.costs[piece.gait, focus.goal_cell]
        find_costs(costs, prices, rules, focus.goal_cell)
        x, y = point_at(box, 0.0, box.deep)
        focus.aim_x, focus.aim_y = onward(costs, prices, rules, x, y)
    focus.cost = way_cost(table, work, piece, box)


@compiled
def to_enemy(table: Table, work: Workspace, x: float, y: float) -> float:
    """The inches from a point to the middle of the nearest."""
    least = FAR
    for place in range(work.focus[0].enemies):
        enemy = table.pieces[work.enemies[place].number]
        least = min(least, (enemy.x - x) ** 2 / FAR + (enemy.y - y) ** 2 / FAR)
    return math.sqrt(least * FAR)


@compiled
def focus_on(table: Table, work: Workspace, number: int) -> None:
    focus, piece = work.focus[0], table.pieces[number]
    focus.enemies = _list_nearest(table.pieces, number, 1 - piece.side, work.enemies)
    focus.friends = 0 if focus.headlong else _list_nearest(table.pieces, number, piece.side, work.friends)
    focus.moves, count, line, x, y, speed, still_to_go = 0, 0, 0.0, 0.0, 0.0, 0.0, 0.0
    for place in range(focus.friends):
        near = work.friends[place]
        friend = table.pieces[near.number]
        near.free, near.mark, near.chaser = is_free(friend), NOBODY, NOBODY
        if not friend.routed:
            count, x, y = count + 1, x + friend.x, y + friend.y
            line += to_enemy(table, work, friend.x, friend.y)
            speed += friend.move / friend.level
            still_to_go += friend.move / friend.level * (near.free and not friend.moved)
    focus.line = line / count if count else to_enemy(table, work, piece.x, piece.y)
    focus.next_line, focus.speed = (line - still_to_go) / max(1, count), speed / count if count else FAR
    focus.middle_x, focus.middle_y = (x / count, y / count) if count else (piece.x, piece.y)
    for place in range(focus.enemies):
        _size_up(table, work, number, work.enemies[place])
    _choose_goal(table, work, piece)
    if not focus.headlong:
        survey_armies(table, work, piece)
        describe_piece(table, work, piece)
