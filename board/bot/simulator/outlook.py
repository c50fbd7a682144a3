"""Measuring the `Outlook`: how the battle stands, and what sort of piece is to move."""

from board.bot.patience import USUAL_TURNS
from board.bot.simulator.boxes import clamp
from board.bot.simulator.compiled import compiled
from board.bot.simulator.odds import blows, firepower, harm
from board.bot.simulator.records import LATER, NOBODY, OPENING, BotPiece, Table, worth_of
from board.bot.simulator.workspace import Workspace


@compiled
def squash(value: float) -> float:
    """Between -1 and 1, and nearly itself if it is small."""
    return value / (1 + abs(value))


@compiled
def survey_armies(table: Table, work: Workspace, piece: BotPiece) -> None:
    outlook, rules, clock, focus = work.outlook[0], table.rules, table.clock, work.focus[0]
    quarry = table.pieces[focus.quarry] if focus.quarry != NOBODY else piece
    own = theirs = own_fire = their_fire = own_range = their_range = engaged = moved = fled = routed = 1e-6
    numbers = 0
    for number in range(len(table.pieces)):
        other = table.pieces[number]
        if other.present:
            worth = worth_of(rules, other)
            if other.side == piece.side:
                own, own_range, numbers = own + worth, max(own_range, other.range), numbers + 1
                own_fire += firepower(table.matchups, other, quarry) * (other.foes == 0)
                engaged, moved = engaged + worth * (other.foes > 0), moved + worth * other.moved
                fled += other.price * other.figures * other.routed
            else:
                theirs, their_range, numbers = theirs + worth, max(their_range, other.range), numbers - 1
                their_fire += firepower(table.matchups, other, piece) * (other.foes == 0)
                routed += other.price * other.figures * other.routed
    outlook.turn = min(1.0, clock.turn / USUAL_TURNS)
    outlook.late = max(0.0, 1 - (rules.turn_limit - clock.turn) / (USUAL_TURNS / 2))
    outlook.lull, outlook.enemy_still = min(1.0, clock.lull / 5), min(1.0, clock.still[1 - piece.side] / 3)
    outlook.enemy_moves_next = not rules.alternates and clock.first == piece.side
    outlook.own_left, outlook.enemy_left = own / clock.whole[piece.side], theirs / clock.whole[1 - piece.side]
    outlook.lead, outlook.outnumbers = (
        clamp(2 * (own - theirs) / (own + theirs), -1.0, 1.0),
        squash(numbers / 4),
    )
    outlook.own_fire, outlook.enemy_fire = squash(4 * own_fire / theirs), squash(4 * their_fire / own)
    outlook.outranges = squash((own_range - their_range) / 6)
    outlook.engaged, outlook.moved = engaged / own, moved / own
    outlook.own_routed, outlook.enemy_routed = squash(2 * fled / own), squash(2 * routed / theirs)
    outlook.share = worth_of(rules, piece) / own


@compiled
def describe_piece(table: Table, work: Workspace, piece: BotPiece) -> None:
    outlook, rules, matchups, focus = work.outlook[0], table.rules, table.matchups, work.focus[0]
    quarry = table.pieces[focus.quarry] if focus.quarry != NOBODY else piece
    speed, worth = piece.move / piece.level, worth_of(rules, piece)
    outlook.speed, outlook.can_charge = squash(speed / 12), piece.dash > 0
    outlook.faster = squash((speed - quarry.move / quarry.level) / 6)
    outlook.width, outlook.depth = squash(piece.half / 2), squash(piece.deep / 2)
    outlook.spare, outlook.brittle = (
        max(0.0, 1 - piece.files / piece.figures),
        harm(piece, piece.figures / 10),
    )
    outlook.steady, outlook.figures = (
        piece.passes if piece.passes < 1 else piece.rallies,
        squash(piece.figures / 8),
    )
    outlook.health = squash(piece.health - 1)
    outlook.deadly = harm(
        quarry, blows(matchups, piece, quarry, OPENING, float(min(piece.files, quarry.files)), False)
    )
    outlook.range, outlook.pikes, outlook.splits = squash(piece.range / 12), piece.reach > 0, piece.splits
    outlook.has_shot, outlook.in_melee, outlook.tired = (
        piece.shots > 0,
        piece.foes > 0,
        piece.tired,
    )
    outlook.marched = min(1.0, piece.marches / (5 * piece.stamina)) if piece.stamina else 0.0
    dealt = blows(matchups, piece, quarry, LATER, piece.figures, False) * quarry.price / worth
    taken = (
        blows(matchups, quarry, piece, LATER, quarry.figures, False) * piece.price / worth_of(rules, quarry)
    )
    outlook.melee_edge = (dealt - taken) / (dealt + taken + 0.01)
    outlook.fire_edge = squash(
        3 * (firepower(matchups, piece, quarry) - firepower(matchups, quarry, piece)) / worth
    )
    outlook.quarry_turns = squash(focus.cost / piece.move / 2)
