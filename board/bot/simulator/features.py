"""Measuring the `Features` of one move."""

from board.bot.simulator.approaches import approach, chance_to_reach
from board.bot.simulator.attack_features import add_drawn_in, add_prospect, add_shot, measure_melee
from board.bot.simulator.boxes import (
    FRONT,
    REAR,
    clamp,
    crosses,
    faced,
    length,
    nearest_point,
    point_at,
    room_ahead,
)
from board.bot.simulator.compiled import compiled
from board.bot.simulator.fear import looming
from board.bot.simulator.feature_names import Features
from board.bot.simulator.focus import to_enemy, way_cost
from board.bot.simulator.ground import footing, square_at, to_edge
from board.bot.simulator.outlook import squash
from board.bot.simulator.records import (
    HALF,
    MORE,
    NOBODY,
    BotPiece,
    Candidate,
    Table,
    box_of,
    can_strike,
    effort_of,
    worth_of,
)
from board.bot.simulator.threat_features import add_charge, add_fire, after_riding_off, being_nearest
from board.bot.simulator.workspace import Workspace

SLACK, RESERVE, SWIFT = 2.0, 6.0, 1.3
"""The inches that it may be ahead of the line and that a reserve keeps behind, and how much faster one is."""
ARRIVED = 0.6
"""The moves of progress that it is worth to be at the place of an errand."""
TOEHOLD = 0.3
"""The inches by which a corner must be inside the place, for a piece to count on being there."""


@compiled
def _margin(turns: float) -> float:
    """From -1 for a little under one move, to 0 for a little over."""
    return clamp((turns - 1) * 4 - 0.6, -1.0, 0.0)


@compiled
def _among_friends(table: Table, work: Workspace, number: int, move: Candidate, found: Features) -> None:
    rules, piece, box, focus = table.rules, table.pieces[number], box_of(move), work.focus[0]
    nearest = 12.0
    for place in range(focus.friends):
        near = work.friends[place]
        friend = table.pieces[near.number]
        if friend.routed:
            continue
        other = box_of(friend)
        gap = length(box.x - other.x, box.y - other.y) - box.half - other.half
        nearest = min(nearest, gap)
        found.friends_near += clamp(1 - gap / (rules.reach + friend.move / 2), 0.0, 1.0) * worth_of(
            rules, friend
        )
        if gap < 8 and not rules.loose:
            found.blocked = max(found.blocked, 1 - room_ahead(box, other) / 6)
            found.blocks_way += max(0.0, 1 - room_ahead(other, box) / 6) * near.free
        if near.mark != NOBODY:
            mark = table.pieces[near.mark]
            found.blocks_fire += (
                crosses(other.x, other.y, mark.x, mark.y, box, 0.0) or near.mark == move.target
            )
        if near.chaser != NOBODY and not piece.range:
            chaser = table.pieces[near.chaser]
            if crosses(chaser.x, chaser.y, other.x, other.y, box, chaser.half / 2):
                found.screens, move.screened, move.chaser = 1.0, near.number, near.chaser
    found.friend_gap, found.friends_near = (
        squash(nearest / 3),
        squash(found.friends_near / worth_of(rules, piece) / 2),
    )
    found.strays, found.blocks_fire = (
        squash(length(box.x - focus.middle_x, box.y - focus.middle_y) / 10),
        squash(found.blocks_fire),
    )
    if focus.enemies:
        inches = to_enemy(table, work, box.x, box.y)
        found.ahead_of_line = squash((focus.line - inches) / 8)
        found.out_of_line = max(0.0, focus.next_line - SLACK - inches) / piece.move
        if piece.move / piece.level > SWIFT * focus.speed and not (
            piece.range or work.outlook[0].engaged > 0.01
        ):
            found.out_of_reserve = max(0.0, focus.next_line + RESERVE - inches) / piece.move


@compiled
def _place(table: Table, work: Workspace, piece: BotPiece, move: Candidate, found: Features) -> None:
    rules, box, focus = table.rules, box_of(move), work.focus[0]
    x, y = point_at(box, 0.0, box.deep + 1.5)
    found.strides = (
        length(box.x - piece.x, box.y - piece.y)
        / piece.move
        * (move.target == NOBODY and (move.inches > 0 or rules.loose))
    )
    found.height = min(2, footing(table.ground, rules, box).height)
    ahead = square_at(table.ground, rules, piece.gait, x, y)
    found.slow_ground = squash((ahead.price + ahead.fee) / piece.level - 1)
    back = faced(box, REAR)
    found.room_behind = min(1.0, to_edge(rules, box.x, box.y, back.fx, back.fy) / (1.5 * piece.flight + 6))
    found.room_to_home = squash(
        to_edge(rules, box.x, box.y, piece.home_x, piece.home_y) * piece.level / piece.move / 2
    )
    progress = clamp((focus.cost - way_cost(table, work, piece, box)) / piece.move, -1.5, 1.5)
    if not piece.errand:
        found.progress = progress
    elif length(box.x - piece.errand_x, box.y - piece.errand_y) < piece.errand_radius:
        there = max(0.0, focus.cost - piece.errand_radius * piece.level) / piece.move
        found.errand = piece.errand * (min(1.0, there) + ARRIVED)
    else:
        x, y = nearest_point(box, piece.errand_x, piece.errand_y)
        touches = length(x - piece.errand_x, y - piece.errand_y) < piece.errand_radius - TOEHOLD
        found.errand = piece.errand * (progress + ARRIVED * touches)


@compiled
def _scale(found: Features, piece: BotPiece) -> None:
    """Brings the sums and the least values over all enemies to between -1 and 1, or nearly."""
    found.beyond_charge, found.beyond_own_charge = _margin(found.enemy_turns), _margin(found.own_turns)
    found.range_to_enemy = min(2.0, found.gap / piece.range) - 1 if piece.range else 0.0
    found.enemy_range = min(2.0, found.enemy_range) - 2
    found.morale_lead = clamp(found.morale_lead, -1.3, 1.3)
    found.gap = squash(found.gap / 10)
    found.own_turns = squash(found.own_turns)
    found.enemy_turns = squash(found.enemy_turns)
    found.drawn_in = squash(found.drawn_in)
    found.reaches = squash(found.reaches)
    found.chargers = squash(found.chargers)
    found.chargers_worth = squash(found.chargers_worth)
    found.chargers_covered = squash(found.chargers_covered)
    found.chargers_lead = squash(found.chargers_lead)
    found.chargers_gain = squash(2 * found.chargers_gain)
    found.chargers_loss = squash(2 * found.chargers_loss)
    found.charge_harm = squash(found.charge_harm)
    found.nearest_charge_harm = squash(found.nearest_charge_harm)
    found.later_charge_harm = squash(found.later_charge_harm)
    found.charged_in_flank = squash(found.charged_in_flank)
    found.charged_in_rear = squash(found.charged_in_rear)
    found.standing_fire = squash(2 * found.standing_fire)
    found.moving_fire = squash(2 * found.moving_fire)
    found.likely_fire = squash(3 * found.likely_fire)
    found.nearest_fire = squash(2 * found.nearest_fire)
    found.passing_fire = squash(2 * found.passing_fire)
    found.draws = squash(found.draws)
    found.terror = squash(found.terror)
    found.frightens = squash(found.frightens / (piece.price * piece.figures))
    found.enemies_near = squash(found.enemies_near / 2)


@compiled
def measure(table: Table, work: Workspace, number: int, move: Candidate, found: Features) -> None:
    """The features must all be 0 beforehand, and the workspace focused on the piece."""
    rules, piece, box = table.rules, table.pieces[number], box_of(move)
    rough, wary = footing(table.ground, rules, box).shelter, not work.focus[0].headlong
    move.blind |= not wary and effort_of(piece, move.cost) == MORE
    move.mark = move.feared = move.screened = move.chaser = move.quarry = NOBODY
    found.stays, found.spent, found.sheltered = move.cost == 0, min(1.5, move.cost / piece.move), rough
    found.leaves_melee, found.goes_round = piece.foes > 0 and move.target == NOBODY, move.goes_round
    found.widens = move.files != piece.files and move.face == FRONT
    found.tires = (
        move.cost > 0 and piece.stamina > 0 and (piece.tired or piece.marches + 1 >= 5 * piece.stamina)
    )
    found.enemy_turns = found.own_turns = found.enemy_range = 4.0
    found.gap, found.facing = 60.0, -1.0
    for place in range(work.focus[0].enemies):
        rival = work.enemies[place]
        open_to_shot = piece.reach or (piece.range and (rival.free or table.pieces[rival.number].foes == 0))
        if rival.number == move.target:
            measure_melee(table, number, move, rival, rough, found)
        elif move.target == NOBODY and open_to_shot and not move.blind:
            add_shot(table, number, move, rival, found)
    rides_on = (
        piece.splits and piece.shots == 0 and move.mark != NOBODY and effort_of(piece, move.cost) == HALF
    )
    for place in range(work.focus[0].enemies):
        rival = work.enemies[place]
        enemy, feared = table.pieces[rival.number], 0.0
        if (piece.terror or enemy.terror) and wary:
            found.terror += looming(enemy, box_of(enemy), piece, box)
            found.frightens += looming(piece, box, enemy, box_of(enemy)) * worth_of(rules, enemy)
        if rival.number == move.target:
            continue
        if move.target != NOBODY:
            add_drawn_in(table, number, move, rival, found)
        if rival.free and wary:
            way = approach(table.ground, rules, enemy, box_of(enemy), box)
            if rides_on:
                found.parting_shot = max(found.parting_shot, chance_to_reach(way) * enemy.fights)
                way = after_riding_off(rules, piece, move, enemy, way)
            if enemy.fights and can_strike(table.matchups, enemy, piece):
                feared = add_charge(table, number, move, rival, way, rough, found)
            if enemy.range:
                add_fire(table, number, move, rival, way, found)
            worth = worth_of(rules, enemy) / worth_of(rules, piece) / (1 + way.turns * way.turns)
            found.enemies_near += worth
            found.draws += worth * being_nearest(move, enemy, rival)
        if move.target == NOBODY and wary:
            add_prospect(table, number, move, rival, feared, rough, found)
    found.parting_shot *= max(0.0, 1 - found.chargers)
    if wary:
        _among_friends(table, work, number, move, found)
    _place(table, work, piece, move, found)
    if move.target != NOBODY:
        found.own_turns, found.gap, found.facing = 0.0, 0.0, 1.0
    _scale(found, piece)
