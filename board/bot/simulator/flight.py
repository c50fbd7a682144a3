"""A flier's move in a rollout. On the real table a specialist makes it, so it is scripted, not learned."""

import math

from board.bot.simulator.boxes import (
    FRONT,
    LEFT,
    REAR,
    RIGHT,
    Box,
    clearance,
    faced,
    looking_at,
    point_at,
    shifted,
)
from board.bot.simulator.compiled import compiled
from board.bot.simulator.ground import fits
from board.bot.simulator.odds import first_round, harm, way_of
from board.bot.simulator.records import NOBODY, Candidate, Table, box_of, can_strike, put, worth_of
from board.bot.simulator.ways_in import squared
from board.bot.simulator.workspace import Workspace, add_move

HOVERING = 0.7
"""With nobody to fall on, it comes to within this share of a flight of the nearest enemy."""


@compiled
def _swoop(table: Table, number: int, other: int) -> tuple[Box, float, int]:
    """Where it would alight, the inches of contact, and the enemy's side: his rear, if there is room."""
    piece, enemy = table.pieces[number], box_of(table.pieces[other])
    for side in REAR, LEFT, RIGHT, FRONT:
        face = faced(enemy, side)
        x, y = point_at(face, 0.0, face.deep + piece.deep)
        end, inches = squared(
            table, number, Box(x, y, -face.fx, -face.fy, piece.half, piece.deep), other, side
        )
        if fits(table, number, end, other):
            return end, inches, side
    return box_of(piece), 0.0, FRONT


@compiled
def choose_flight(table: Table, work: Workspace, number: int) -> Candidate:
    """Onto the enemy by whom it gains most, or else toward the nearest."""
    piece, rules, most, least = table.pieces[number], table.rules, 0.0, math.inf
    work.focus[0].moves = 0
    move = add_move(work, box_of(piece), piece.files, 0.0)
    move.mark = NOBODY
    for other in range(len(table.pieces)):
        enemy = table.pieces[other]
        if enemy.side == piece.side or not enemy.present:
            continue
        gap = clearance(box_of(piece), box_of(enemy))
        if gap <= piece.wing and piece.fights and can_strike(table.matchups, piece, enemy):
            end, inches, side = _swoop(table, number, other)
            dealt, taken = first_round(
                table.matchups, rules, piece, enemy, way_of(rules, side, False), inches, False
            )
            gain = (
                harm(enemy, dealt) * worth_of(rules, enemy) - harm(piece, taken) * worth_of(rules, piece) / 2
            )
            if inches and gain > most:
                most, move.target, move.side, move.contact, move.cost = gain, other, side, inches, piece.move
                put(move, end)
        if not most and gap < least:
            least, toward = gap, looking_at(box_of(piece), enemy.x, enemy.y)
            end = shifted(toward, 0.0, max(0.0, min(piece.wing, gap - HOVERING * piece.wing)))
            put(move, end if fits(table, number, end, number) else box_of(piece))
    piece.aloft = table.pieces[move.target].aloft if most else piece.hovers
    return move
