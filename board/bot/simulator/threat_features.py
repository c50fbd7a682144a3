"""The features of a move that tell what one enemy could do to the piece where it ends."""

from board.bot.model.estimator import BANDS
from board.bot.simulator.approaches import Approach, chance_to_reach, turn_price
from board.bot.simulator.attack_features import morale_lead
from board.bot.simulator.boxes import FRONT, REAR, Box, angle, clamp, length, local, looking_at
from board.bot.simulator.compiled import compiled
from board.bot.simulator.feature_names import Features
from board.bot.simulator.ground import in_sight, in_the_way, to_edge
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
from board.bot.simulator.records import (
    HALF,
    NOBODY,
    STRIKE,
    BotPiece,
    Candidate,
    Rules,
    Table,
    box_of,
    effort_of,
    struck_on,
    worth_of,
)
from board.bot.simulator.workspace import Neighbour

OBSTRUCTED = 0.35
"""How often a block gets to an enemy though another is in its way."""


@compiled
def being_nearest(move: Candidate, enemy: BotPiece, rival: Neighbour) -> float:
    """How surely it would be the nearest to an enemy."""
    apart = length(move.x - enemy.x, move.y - enemy.y) - move.half - enemy.half
    return clamp(0.5 + (rival.nearest - apart) / 3, 0.0, 1.0)


@compiled
def after_riding_off(
    rules: Rules, piece: BotPiece, move: Candidate, enemy: BotPiece, way: Approach
) -> Approach:
    """An enemy's approach, if the rest of a split move were spent in getting away from him."""
    box, away = box_of(move), looking_at(box_of(enemy), move.x, move.y)
    right, ahead = local(box, box.x + away.fx, box.y + away.fy)
    left = piece.left - move.cost if rules.alternates else piece.move / 2
    inches = (left - turn_price(rules, piece, box, angle(right, ahead))) / piece.level
    inches = max(0.0, min(inches, to_edge(rules, box.x, box.y, away.fx, away.fy) - box.deep))
    turns = way.turns + inches * enemy.level / max(enemy.move, enemy.dash * way.charge)
    return Approach(way.gap + inches, way.wheel, way.side, turns, way.charge)


@compiled
def add_charge(
    table: Table, number: int, move: Candidate, rival: Neighbour, way: Approach, rough: bool, found: Features
) -> float:
    """Adds what one enemy's attack could do, and returns the chance that he can make it."""
    rules, piece, enemy, box = table.rules, table.pieces[number], table.pieces[rival.number], box_of(move)
    found.enemy_turns = min(found.enemy_turns, way.turns)
    if way.turns > 2:
        return 0.0
    chance, manner, inches = (
        chance_to_reach(way),
        way_of(rules, way.side, way.charge),
        likely_contact(box_of(enemy), box, way.side),
    )
    dealt, taken = first_round(table.matchups, rules, enemy, piece, manner, inches, rough)
    if way.side == FRONT and not (rough or enemy.reach or move.target != NOBODY):
        taken += blows(table.matchups, piece, enemy, STRIKE, along(piece, inches), False)
    lost, worth, theirs = harm(piece, dealt), worth_of(rules, piece), worth_of(rules, enemy)
    lost += (1 - lost) * table.matchups[enemy.kind, piece.kind].scares[manner] / 2
    found.later_charge_harm += (1 - chance) * min(1.0, 2 - way.turns) * lost
    if chance == 0:
        return 0.0
    if not (rules.loose or enemy.wing) and in_the_way(
        table.pieces, number, rival.number, enemy.x, enemy.y, box.x, box.y, enemy.half / 2
    ):
        chance *= OBSTRUCTED
    gain = lost - harm(enemy, taken) * theirs / worth
    if chance * lost > found.worst_charge_harm:
        found.worst_charge_harm, move.feared = chance * lost, rival.number
    found.chargers += chance
    found.chargers_worth += chance * theirs / worth
    found.charge_harm += chance * lost
    found.likely_charge_harm += chance * lost / (1 + rival.choices)
    found.nearest_charge_harm += chance * lost * being_nearest(move, enemy, rival)
    found.chargers_gain += chance * max(0.0, gain)
    found.chargers_loss += chance * max(0.0, -gain)
    found.chargers_covered += chance * min(1.0, rival.cover / theirs)
    found.charged_in_flank += chance * (way_of(rules, struck_on(piece, way.side), False) == 1)
    found.charged_in_rear += chance * (struck_on(piece, way.side) == REAR)
    found.chargers_lead += chance * morale_lead(rules, enemy, piece, -morale_weight(piece), dealt, taken)
    return chance


@compiled
def add_fire(
    table: Table, number: int, move: Candidate, rival: Neighbour, way: Approach, found: Features
) -> None:
    rules, matchups, piece, enemy = (
        table.rules,
        table.matchups,
        table.pieces[number],
        table.pieces[rival.number],
    )
    box, his = box_of(move), box_of(enemy)
    found.enemy_range = min(found.enemy_range, way.gap / enemy.range)
    if (
        not rules.alternates
        and enemy.spent == 0
        and enemy.shots == 0
        and move.cost > 0
        and rival.number != move.target
    ):
        midway = Box((piece.x + box.x) / 2, (piece.y + box.y) / 2, box.fx, box.fy, box.half, box.deep)
        aimed = aim(table, rival.number, his, number, midway)
        found.passing_fire += harm(piece, volley(matchups, enemy, enemy.files, piece, aimed, HALF))
    stride = enemy.move / 2 - turn_price(rules, enemy, his, max(0.0, way.wheel - enemy.right_arc))
    closer = way.gap - stride / enemy.level
    found.beyond_fire = min(found.beyond_fire, max(-1.0, (way.gap - enemy.range - 1) / 3))
    found.beyond_moving_fire = min(found.beyond_moving_fire, max(-1.0, (closer - enemy.range - 1) / 3))
    if move.target != NOBODY or (closer > enemy.range and way.gap > enemy.range):
        return
    aimed = aim(table, rival.number, his, number, box)
    standing = harm(piece, volley(matchups, enemy, enemy.files, piece, aimed, effort_of(enemy, 0.0)))
    moving = 0.0
    if stride >= 0 and closer < enemy.range:
        share = (
            1.0 if aimed.share or in_sight(table.ground, rules, enemy.x, enemy.y, box.x, box.y)[0] else 0.3
        )
        nearer = Aiming(share, int(BANDS * max(0.0, closer) / enemy.range), False)
        moving = harm(piece, volley(matchups, enemy, enemy.files, piece, nearer, HALF))
    found.standing_fire += standing
    found.moving_fire += max(0.0, moving - standing)
    found.likely_fire += max(standing, moving) / (1 + rival.marks)
    found.nearest_fire += max(standing, moving) * being_nearest(move, enemy, rival)
    if move.feared == NOBODY and standing > 0:
        move.feared = rival.number
