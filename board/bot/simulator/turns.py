"""The end of a turn in a rollout, and of the battle."""

import math

from board.bot.simulator.boxes import REAR, faced, length, looking_at
from board.bot.simulator.compiled import compiled
from board.bot.simulator.ground import fits
from board.bot.simulator.records import NOBODY, BotPiece, Table, box_of, put


@compiled
def face_the_enemy(table: Table, number: int) -> None:
    """A unit that has rallied turns to the nearest, if there is room, or else about."""
    piece = table.pieces[number]
    box, least = box_of(piece), math.inf
    for other in range(len(table.pieces)):
        enemy = table.pieces[other]
        apart = length(enemy.x - piece.x, enemy.y - piece.y)
        if enemy.present and enemy.side != piece.side and apart < least:
            least, box = apart, looking_at(box, enemy.x, enemy.y)
    put(piece, box if fits(table, number, box, NOBODY) else faced(box_of(piece), REAR))
    piece.routed, piece.flights = False, 0


@compiled
def refresh(piece: BotPiece) -> None:
    """Ready for a new turn."""
    piece.left, piece.spent, piece.shots, piece.dash = (
        piece.move,
        0.0,
        0,
        0.0 if piece.charged else piece.charge,
    )
    piece.aimed = 0.0
    piece.moved = piece.charged = piece.driven = False


@compiled
def strength(table: Table, side: int, routers: float) -> float:
    total = 0.0
    for number in range(len(table.pieces)):
        piece = table.pieces[number]
        if piece.present and piece.side == side:
            total += piece.price * piece.figures * (routers if piece.routed else 1.0)
    return total


@compiled
def see_who_is_left(table: Table) -> None:
    """Ends the battle if a side has nobody on the table."""
    red, blue = strength(table, 0, 1.0), strength(table, 1, 1.0)
    if min(red, blue) == 0:
        table.clock.over, table.clock.winner = True, NOBODY if red == blue else int(blue > 0)


@compiled
def end_turn(table: Table) -> None:
    """At the turn limit, the side with more left wins."""
    clock = table.clock
    if clock.turn >= table.rules.turn_limit and not clock.over:
        lead = strength(table, 0, 0.0) - strength(table, 1, 0.0)
        clock.over, clock.winner = True, NOBODY if abs(lead) < 1e-6 else int(lead < 0)
    clock.turn, clock.lull = clock.turn + 1, clock.lull + 1
