"""Blows and volleys in a rollout, and the losses that come of them."""

import math

from board.bot.model.estimator import BANDS
from board.bot.simulator.boxes import FRONT, Box, clamp
from board.bot.simulator.compiled import compiled
from board.bot.simulator.dice import note_fortune, roll_kills
from board.bot.simulator.ground import formed
from board.bot.simulator.melees import release
from board.bot.simulator.odds import aim, blows, harm, volley
from board.bot.simulator.records import (
    HALF,
    KNOTS,
    NOBODY,
    SHOT,
    STOOD,
    BotPiece,
    Table,
    box_of,
    effort_of,
    is_free,
    put,
    worth_of,
)

ZEAL = 1.25
"""What a kill counts for in a piece's credit, against a loss."""


@compiled
def remove(table: Table, number: int) -> None:
    release(table, number)
    table.pieces[number].present, table.clock.lull = False, 0


@compiled
def give_credit(table: Table, piece: BotPiece, enemy: BotPiece, killed: float) -> None:
    points = (harm(enemy, enemy.due + killed) - harm(enemy, enemy.due)) * worth_of(table.rules, enemy)
    piece.credit, enemy.credit = piece.credit + ZEAL * points, enemy.credit - points


@compiled
def _add_due(table: Table, piece: BotPiece, enemy: BotPiece, row: int, mean: float) -> None:
    give_credit(table, piece, enemy, mean)
    enemy.due += mean
    enemy.due_variance += mean * table.matchups[piece.kind, enemy.kind].kills[row, len(KNOTS)]


@compiled
def strike(table: Table, piece: BotPiece, enemy: BotPiece, row: int, figures: float, rough: bool) -> None:
    """Adds some figures' blows to what the enemy is due."""
    _add_due(table, piece, enemy, row, blows(table.matchups, piece, enemy, row, figures, rough))


@compiled
def loose_at(table: Table, number: int, other: int, box: Box, effort: int) -> bool:
    """Adds a volley to what an enemy is due, as if he stood in a place. Returns whether there is a shot."""
    piece, enemy = table.pieces[number], table.pieces[other]
    aimed = aim(table, number, box_of(piece), other, box)
    mean = volley(table.matchups, piece, piece.files, enemy, aimed, effort)
    if piece.shots:  # what is left of its rate of fire
        mean = max(0.0, mean - volley(table.matchups, piece, piece.files, enemy, aimed, HALF))
    _add_due(table, piece, enemy, FRONT if piece.reach else SHOT + effort * BANDS + aimed.band, mean)
    return mean > 0


@compiled
def shoot(table: Table, side: int) -> None:
    """Each that can adds its best volley to what the enemy is due."""
    for number in range(len(table.pieces)):
        piece = table.pieces[number]
        if not (piece.side == side and is_free(piece) and piece.range + piece.reach and piece.shots < 2):
            continue
        most, mark, effort = 0.0, NOBODY, STOOD if piece.reach else effort_of(piece, 0.0)
        for other in range(len(table.pieces) * (not piece.charged)):
            enemy = table.pieces[other]
            if enemy.present and enemy.side != side and (enemy.foes == 0 or piece.reach):
                aimed = aim(table, number, box_of(piece), other, box_of(enemy))
                killed = volley(table.matchups, piece, piece.files, enemy, aimed, effort)
                share = (
                    harm(enemy, enemy.due + killed) - harm(enemy, enemy.due) + 0.1 * killed / enemy.figures
                )
                points = share * worth_of(table.rules, enemy) * (1.25 if enemy.range else 1.0)
                if points > most:
                    most, mark = points, other
        if mark != NOBODY:
            loose_at(table, number, mark, box_of(table.pieces[mark]), effort)


@compiled
def kill(table: Table, number: int, killed: float) -> None:
    piece = table.pieces[number]
    before, piece.figures = math.ceil(piece.figures - 1e-6), piece.figures - killed
    left = max(0, math.ceil(piece.figures - 1e-6))
    piece.fallen += before - left
    if left == 0:
        piece.figures = 1e-3
        remove(table, number)
    elif left < before:
        piece.files, table.clock.lull = min(piece.files, left), 0
        put(piece, formed(piece, box_of(piece), piece.files))


@compiled
def land(table: Table) -> None:
    """Rolls all that is due, unless the dice are held back."""
    for number in range(len(table.pieces) * (not table.clock.dice_held)):
        piece = table.pieces[number]
        mean, variance, piece.due, piece.due_variance = piece.due, piece.due_variance, 0.0, 0.0
        if mean > 1e-6 and piece.present:
            killed = roll_kills(piece, mean, variance)
            slope = clamp(
                (harm(piece, mean + 1) - harm(piece, max(0.0, mean - 1))) / min(2.0, mean + 1), 0.0, 1.0
            )
            note_fortune(table, piece, (killed - mean) * slope * worth_of(table.rules, piece))
            kill(table, number, killed)
