"""Who is in melee with whom, in a rollout."""

import math

from board.bot.simulator.boxes import FRONT, faced, quarter, shared_front
from board.bot.simulator.compiled import compiled
from board.bot.simulator.odds import along
from board.bot.simulator.records import Table, box_of, put


@compiled
def part(table: Table, one: int, other: int) -> None:
    there, back = table.contacts[one, other], table.contacts[other, one]
    if there.figures + back.figures:
        there.figures = back.figures = there.laps = back.laps = 0.0
        table.pieces[one].foes -= 1
        table.pieces[other].foes -= 1


@compiled
def release(table: Table, number: int) -> None:
    for other in range(len(table.pieces) * (table.pieces[number].foes > 0)):
        part(table, number, other)


@compiled
def strike_up(
    table: Table, one: int, other: int, figures: float, side: int, began: bool, charge: bool
) -> None:
    """One begins to strike another."""
    contact = table.contacts[one, other]
    if contact.figures + table.contacts[other, one].figures == 0:
        table.pieces[one].foes += 1
        table.pieces[other].foes += 1
    contact.figures, contact.side, contact.began, contact.charge = figures, side, began, charge
    contact.laps, contact.rounds = 0.0, 0


@compiled
def is_duelling(table: Table, number: int) -> bool:
    """Whether a man and another are striking each other."""
    for other in range(len(table.pieces) * (table.pieces[number].foes > 0)):
        if table.contacts[number, other].figures and table.contacts[other, number].figures:
            return True
    return False


@compiled
def duel(table: Table, number: int, attacker: int) -> None:
    """A man answers one who is striking him, and leaves any whom he was ganging up on."""
    for other in range(len(table.pieces)):
        if table.contacts[number, other].figures:
            part(table, number, other)
    strike_up(table, number, attacker, 1.0, FRONT, False, False)


@compiled
def turn_to_fight(table: Table, number: int) -> None:
    """A block with one enemy faces him."""
    piece = table.pieces[number]
    for other in range(len(table.pieces) * (piece.foes == 1)):
        contact = table.contacts[other, number]
        if contact.figures and contact.side != FRONT:
            put(piece, faced(box_of(piece), contact.side))
            piece.files, contact.side = max(1, round(2 * piece.half / piece.base_width)), FRONT


@compiled
def engage(table: Table, number: int, target: int, side: int, inches: float, charge: bool) -> None:
    """A block has come up against its target, and perhaps against others beside it."""
    piece = table.pieces[number]
    for other in range(len(table.pieces)):
        enemy = table.pieces[other]
        if enemy.present and enemy.side != piece.side:
            shared = inches if other == target else shared_front(box_of(piece), box_of(enemy))
            if shared > 0.05:
                struck = side if other == target else quarter(box_of(enemy), piece.x, piece.y)
                strike_up(table, number, other, along(piece, shared), struck, True, charge)
                strike_up(table, other, number, along(enemy, shared), FRONT, False, False)


@compiled
def fighting_share(table: Table, number: int) -> float:
    """The share of the figures that its melees have room for that it still has."""
    wanted = 1e-6
    for other in range(len(table.pieces)):
        wanted += table.contacts[number, other].figures + table.contacts[number, other].laps
    return min(1.0, math.ceil(table.pieces[number].figures - 1e-6) / wanted)
