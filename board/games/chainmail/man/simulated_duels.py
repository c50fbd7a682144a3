"""Who fights whom at 1:1 in the bots' simulator, and a round between two of them."""

from board.bot.simulator.boxes import FRONT, REAR, Box, clearance, quarter
from board.bot.simulator.casualties import give_credit, strike
from board.bot.simulator.compiled import compiled
from board.bot.simulator.dice import befalls
from board.bot.simulator.melees import duel, is_duelling, part, strike_up
from board.bot.simulator.odds import blows, way_of
from board.bot.simulator.records import (
    HELPING,
    LATER,
    NOBODY,
    OPENING,
    REPLY,
    Table,
    box_of,
)
from board.games.chainmail.man.simulated_affrays import in_reach, is_apart
from board.games.chainmail.man.simulated_crowds import CrowdOdds, with_help


@compiled
def foe_of(table: Table, number: int) -> int:
    for other in range(len(table.pieces) * (table.pieces[number].foes > 0)):
        if table.contacts[number, other].figures:
            return other
    return NOBODY


@compiled
def pair_off(table: Table, most_strikers: int) -> None:
    """A man with nobody to strike takes a free enemy in reach, or gangs up, or turns on one who is."""
    count = len(table.pieces)
    for number in range(count):
        foe = foe_of(table, number)
        if foe == NOBODY or is_apart(table.pieces[number]) or is_duelling(table, number):
            continue
        if not is_duelling(table, foe):
            duel(table, foe, number)
        elif _strikers_on(table, foe) > most_strikers:
            part(table, number, foe)
    for number in range(count):
        piece, most, best = table.pieces[number], 0.0, NOBODY
        for other in range(
            count * (piece.present and not is_apart(piece) and foe_of(table, number) == NOBODY)
        ):
            enemy = table.pieces[other]
            if not is_apart(enemy) and enemy.foes < most_strikers and in_reach(table, piece, enemy):
                gap = clearance(box_of(piece), box_of(enemy))
                appeal = 10 - gap + (20 if enemy.foes == 0 else 10 if is_duelling(table, other) else 0)
                if appeal > most:
                    most, best = appeal, other
        if best != NOBODY:
            enemy = table.pieces[best]
            side = quarter(Box(enemy.x, enemy.y, enemy.fx, enemy.fy, 0.0, 0.0), piece.x, piece.y)
            answered = not is_duelling(table, best)
            strike_up(table, number, best, 1.0, side, piece.spent > 0 or enemy.spent == 0, False)
            if answered:
                duel(table, best, number)


@compiled
def _strikers_on(table: Table, number: int) -> int:
    count = 0
    for other in range(len(table.pieces) * (table.pieces[number].foes > 0)):
        count += table.contacts[other, number].figures > 0
    return count


@compiled
def pick_opponent(table: Table, number: int) -> None:
    """A man who is beset fights back as the captain would, unless his opponent is beset too."""
    piece, foe = table.pieces[number], foe_of(table, number)
    if (
        piece.foes < 2
        or is_apart(piece)
        or foe == NOBODY
        or not table.contacts[foe, number].figures
        or _strikers_on(table, foe) > 1
    ):
        return
    most, best = 0.0, foe
    for other in range(len(table.pieces)):
        enemy, contact = table.pieces[other], table.contacts[other, number]
        if contact.figures and contact.side != REAR:
            taken = blows(table.matchups, enemy, piece, LATER, 1.0, False)
            dealt = blows(table.matchups, piece, enemy, LATER, 1.0, False)
            appeal = dealt * (enemy.price + taken * piece.price)
            appeal += (other == foe) * 1e-6
            if appeal > most:
                most, best = appeal, other
    if best != foe:
        table.contacts[number, foe].figures = 0.0
        strike_up(table, number, best, 1.0, FRONT, False, False)


@compiled
def fight_duel(table: Table, crowds: CrowdOdds, number: int, other: int) -> None:
    """The two in a duel share one roll, so that they do not both die."""
    piece, enemy, rules = table.pieces[number], table.pieces[other], table.rules
    contact, reply = table.contacts[number, other], table.contacts[other, number]
    if reply.figures == 0:
        strike(table, piece, enemy, HELPING + way_of(rules, contact.side, False), 1.0, False)
    elif contact.began > reply.began or (contact.began == reply.began and number < other):
        way, fresh = way_of(rules, contact.side, contact.charge), contact.rounds == 0
        dealt = blows(table.matchups, piece, enemy, OPENING + way if fresh else LATER, 1.0, False)
        taken = blows(table.matchups, enemy, piece, REPLY + way if fresh else LATER, 1.0, False)
        dealt, taken = with_help(table, crowds, number, other, dealt, taken)
        taken, dealt = with_help(table, crowds, other, number, taken, dealt)
        give_credit(table, piece, enemy, dealt)
        give_credit(table, enemy, piece, taken)
        if befalls(table, enemy, dealt, 1.0):
            enemy.fallen = 1.0
        elif befalls(table, piece, taken / (1 - dealt + 1e-9), 1.0):
            piece.fallen = 1.0
    contact.rounds += 1
