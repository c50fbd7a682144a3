"""The features of a move that tell what the piece does to the enemy, now or later."""

import math

from board.bot.simulator.approaches import approach, chance_to_reach
from board.bot.simulator.boxes import FRONT, REAR, clamp, clearance, shared_front
from board.bot.simulator.compiled import compiled
from board.bot.simulator.feature_names import Features
from board.bot.simulator.ground import to_edge
from board.bot.simulator.odds import (
    Aiming,
    aim,
    along,
    blows,
    first_round,
    harm,
    likely_contact,
    morale_weight,
    volley,
    way_of,
)
from board.bot.simulator.outlook import squash
from board.bot.simulator.records import (
    HALF,
    HELPING,
    LATER,
    STOOD,
    STRIKE,
    BotPiece,
    Candidate,
    Rules,
    Table,
    box_of,
    can_strike,
    effort_of,
    struck_on,
    worth_of,
)
from board.bot.simulator.workspace import Neighbour

MEAN_DIE, WORST_GAP = 3.5, 100.0
"""Of post-melee morale."""


@compiled
def morale_lead(
    rules: Rules, piece: BotPiece, enemy: BotPiece, weight: float, dealt: float, taken: float
) -> float:
    """`weight` is by how much the rest of its side outweighs all of the other."""
    if piece.rating == 0 or enemy.rating == 0:
        return 0.0
    weight += (
        morale_weight(piece) + dealt * (enemy.rating + 1 + MEAN_DIE) - taken * (piece.rating + 1 + MEAN_DIE)
    )
    small = max(piece.figures - taken, enemy.figures - dealt) < rules.small_melee
    return clamp(weight * (1 + small) / WORST_GAP, -1.3, 1.3)


@compiled
def _is_too_busy(table: Table, number: int, rival: Neighbour) -> bool:
    """Whether an enemy at 1:1 would have no blow for it. A monster fights all, unless one is fantastic."""
    if not table.pieces[rival.number].monstrous:
        return rival.beset > 0 and table.contacts[rival.number, number].figures == 0
    for other in range(len(table.pieces) * (rival.beset > 0)):
        if other != number and table.pieces[other].fantastic and table.contacts[other, rival.number].figures:
            return True
    return False


@compiled
def measure_melee(
    table: Table, number: int, move: Candidate, rival: Neighbour, rough: bool, found: Features
) -> None:
    rules, matchups, piece, enemy = (
        table.rules,
        table.matchups,
        table.pieces[number],
        table.pieces[rival.number],
    )
    side = struck_on(enemy, move.side)
    worth, theirs, way = worth_of(rules, piece), worth_of(rules, enemy), way_of(rules, side, move.charge)
    dealt, taken = first_round(matchups, rules, piece, enemy, way, move.contact, rough)
    contact = table.contacts[number, rival.number]
    fresh = contact.figures == 0 or (contact.began and contact.rounds == 0)
    if not (fresh or rules.alternates):
        dealt = blows(matchups, piece, enemy, LATER, contact.figures + contact.laps, rough)
        taken = blows(matchups, enemy, piece, LATER, table.contacts[rival.number, number].figures, rough)
        if contact.rounds == 0:
            first = table.contacts[rival.number, number]
            way = way_of(rules, first.side, first.charge)
            taken, dealt = first_round(matchups, rules, enemy, piece, way, move.contact, rough)
    if rules.loose and _is_too_busy(table, number, rival):
        dealt, taken = (
            blows(matchups, piece, enemy, HELPING + way_of(rules, side, False), 1.0, rough),
            0.0,
        )
    dealt_more = harm(enemy, dealt + rival.wearing + enemy.aimed) - harm(enemy, rival.wearing + enemy.aimed)
    found.attacks, found.charges, found.contact = (
        1.0,
        move.charge,
        along(piece, move.contact) / math.ceil(piece.figures),
    )
    found.on_flank, found.on_rear = way_of(rules, side, False) == 1, side == REAR
    found.harm_dealt, found.points_dealt = dealt_more, squash(2 * dealt_more * theirs / worth)
    found.harm_taken = harm(piece, taken)
    later = blows(matchups, piece, enemy, LATER, min(piece.figures, move.files + 6.0), rough) * enemy.price
    later -= blows(matchups, enemy, piece, LATER, min(enemy.figures, enemy.files + 6.0), rough) * piece.price
    found.later_gain = squash(2 * later / worth)
    if fresh and not enemy.routed:
        found.scares = matchups[piece.kind, enemy.kind].scares[way]
        if move.side == FRONT and rival.free:
            struck = (
                0.0 if rough else blows(matchups, enemy, piece, STRIKE, along(enemy, move.contact), False)
            )
            if not rules.alternates and enemy.range and enemy.spent == 0 and enemy.shots == 0:
                struck += volley(matchups, enemy, enemy.files, piece, Aiming(1.0, 1, False), HALF)
            found.harm_before_blows = harm(piece, struck)
    found.pursues = move.charge and piece.dash - move.cost > enemy.flight
    found.morale_lead = morale_lead(rules, piece, enemy, rival.weight, dealt + rival.wearing, taken)
    found.helps, found.followed = squash(rival.beset / theirs), squash(rival.joiners / theirs)
    found.forestalls, found.target_worth = squash(2 * rival.menace / worth), squash(math.log(theirs / worth))
    found.target_routed, found.target_shoots = enemy.routed, enemy.range > 0
    dx, dy = (enemy.home_x, enemy.home_y) if rules.alternates else (move.fx, move.fy)
    found.target_cornered = clamp(
        1.5 - to_edge(rules, enemy.x, enemy.y, dx, dy) / (enemy.flight + 1), 0.0, 1.0
    )


@compiled
def add_drawn_in(table: Table, number: int, move: Candidate, rival: Neighbour, found: Features) -> None:
    """Another enemy who would be in the melee before its first blow."""
    rules, piece, enemy, box = table.rules, table.pieces[number], table.pieces[rival.number], box_of(move)
    inches, chance = 0.0 if rules.loose else shared_front(box, box_of(enemy)), 1.0
    if inches == 0 and (rival.free or (enemy.fantastic and piece.fantastic)):
        gap = clearance(box, box_of(enemy))
        if rules.loose and gap < rules.reach:
            inches = 1.0
        elif (
            enemy.joins
            and min(gap, clearance(box_of(table.pieces[move.target]), box_of(enemy))) < rules.join_within
        ):
            inches, chance = 2 * box.deep, 0.5
    if inches:
        struck = blows(
            table.matchups, enemy, piece, HELPING if rules.loose else LATER, along(enemy, inches), False
        )
        found.drawn_in += chance * worth_of(rules, enemy) / worth_of(rules, piece)
        found.drawn_in_harm += chance * harm(piece, struck)
        found.morale_lead -= chance * morale_weight(enemy) / WORST_GAP * (piece.rating > 0)


@compiled
def add_shot(table: Table, number: int, move: Candidate, rival: Neighbour, found: Features) -> None:
    piece, enemy = table.pieces[number], table.pieces[rival.number]
    aimed = aim(table, number, box_of(move), rival.number, box_of(enemy))
    if aimed.share == 0:
        return
    scale = 3 * worth_of(table.rules, enemy) / worth_of(table.rules, piece)
    standing = harm(enemy, volley(table.matchups, piece, move.files, enemy, aimed, STOOD))
    found.next_shot_points = max(found.next_shot_points, squash(standing * scale))
    effort = max(effort_of(piece, move.cost), HALF * piece.shots)
    killed = volley(table.matchups, piece, move.files, enemy, aimed, effort) * (piece.shots < 2)
    shared = harm(enemy, enemy.aimed)
    share = max(harm(enemy, enemy.aimed + killed) - shared, 0.1 * killed / enemy.figures)
    if squash(share * scale) > found.shot_points:
        found.shoots, found.stands_to_shoot = 1.0, move.cost == 0
        found.shot_points, found.shot_harm, found.shot_shared = squash(share * scale), share, shared
        move.mark, move.kills, move.clear_shot = rival.number, killed, aimed.clear


@compiled
def add_prospect(
    table: Table, number: int, move: Candidate, rival: Neighbour, feared: float, rough: bool, found: Features
) -> None:
    """What it could do to one enemy in a later move. `feared` is the chance that he could reach it first."""
    rules, piece, enemy, box = table.rules, table.pieces[number], table.pieces[rival.number], box_of(move)
    way, worth = approach(table.ground, rules, piece, box, box_of(enemy)), worth_of(rules, piece)
    if not enemy.routed:
        found.own_turns, found.gap = min(found.own_turns, way.turns), min(found.gap, way.gap)
        found.facing = max(found.facing, (1 - way.wheel / 1.6) * min(1.0, 10 / (way.gap + 1)))
    if not (piece.fights and can_strike(table.matchups, piece, enemy)):
        return
    gain, chance = rival.gain, chance_to_reach(way)
    if way.turns < 2:
        manner, inches = way_of(rules, way.side, way.charge), likely_contact(box, box_of(enemy), way.side)
        dealt, taken = first_round(table.matchups, rules, piece, enemy, manner, inches, rough)
        gain = harm(enemy, dealt) * worth_of(rules, enemy) - harm(piece, taken) * worth / (
            1 + rival.beset / worth
        )
        gain += worth * morale_lead(rules, piece, enemy, rival.weight, dealt, taken) / 4
        found.flanks = max(
            found.flanks, (1 - way.turns / 2) * way_of(rules, struck_on(enemy, way.side), False)
        )
    gain = squash(2 * gain / worth)
    found.reaches += chance
    found.next_gain = max(found.next_gain, chance * (0.5 + gain))
    found.outreaches = max(found.outreaches, chance * (1 - feared) * (0.5 + gain))
    found.next_help = max(
        found.next_help, chance * squash((rival.beset + rival.cover) / worth_of(rules, enemy))
    )
    distant = (0.5 + gain) / (1 + way.turns / 2)
    if distant > found.distant_gain:
        found.distant_gain, move.quarry, move.quarry_side = distant, rival.number, way.side
