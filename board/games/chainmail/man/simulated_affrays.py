"""The fights of monsters at 1:1 in the bots' simulator: who is drawn into one, and a round of it."""

import math

from board.bot.simulator.boxes import FAR, FRONT, clearance, length
from board.bot.simulator.casualties import give_credit, strike
from board.bot.simulator.compiled import compiled
from board.bot.simulator.dice import befalls
from board.bot.simulator.figure_moves import remoteness_of
from board.bot.simulator.melees import part, strike_up
from board.bot.simulator.odds import way_of
from board.bot.simulator.records import LATER, NOBODY, OPENING, BotPiece, Table, box_of
from board.games.chainmail.man.estimator import BAND
from board.games.chainmail.man.simulated_crowds import CrowdOdds


@compiled
def is_apart(piece: BotPiece) -> bool:
    """Whether it has no part in the duels of men."""
    return piece.monstrous or piece.opponent != NOBODY


@compiled
def in_reach(table: Table, piece: BotPiece, enemy: BotPiece) -> bool:
    if not (piece.present and enemy.present and enemy.side != piece.side and enemy.aloft == piece.aloft):
        return False
    furthest = table.rules.reach + piece.half + piece.deep + enemy.half + enemy.deep
    near = abs(enemy.x - piece.x) < furthest and abs(enemy.y - piece.y) < furthest
    return near and clearance(box_of(piece), box_of(enemy)) <= table.rules.reach


@compiled
def _is_drawn(table: Table, number: int) -> bool:
    """Whether a man has gone for a monster, or one for him, or he is squaring up to one."""
    piece, least, drawn = table.pieces[number], math.inf, False
    for other in range(len(table.pieces)):
        enemy = table.pieces[other]
        if in_reach(table, piece, enemy):
            there, back = table.contacts[number, other], table.contacts[other, number]
            if enemy.monstrous and ((there.figures and there.began) or (back.figures and back.began)):
                return True
            remoteness = remoteness_of(box_of(piece), enemy.x, enemy.y)
            if remoteness < least:
                least, drawn = remoteness, enemy.monstrous
    return drawn


@compiled
def _has_a_man_to_fight(table: Table, number: int) -> bool:
    piece = table.pieces[number]
    for other in range(len(table.pieces) * (not piece.drawn)):
        if not table.pieces[other].drawn and in_reach(table, piece, table.pieces[other]):
            return True
    return False


@compiled
def _choose_opponent(table: Table, number: int) -> int:
    """A fantastic figure if there is one, and otherwise the nearest."""
    piece, least, found = table.pieces[number], math.inf, NOBODY
    for other in range(len(table.pieces)):
        enemy = table.pieces[other]
        if (piece.monstrous or enemy.monstrous) and in_reach(table, piece, enemy):
            remoteness = length(enemy.x - piece.x, enemy.y - piece.y) + FAR * (not enemy.fantastic)
            if remoteness < least and not _has_a_man_to_fight(table, other):
                least, found = remoteness, other
    return NOBODY if found == NOBODY or _has_a_man_to_fight(table, number) else found


@compiled
def form_affrays(table: Table) -> None:
    """As the referee does, before men are paired off. Each who is in one strikes only his `opponent`."""
    count, monsters = len(table.pieces), False
    for number in range(count):
        piece = table.pieces[number]
        piece.opponent, monsters = NOBODY, monsters or (piece.monstrous and piece.present)
    for number in range(count * monsters):
        table.pieces[number].drawn = table.pieces[number].monstrous or _is_drawn(table, number)
    for number in range(count * monsters):
        table.pieces[number].opponent = other = _choose_opponent(table, number)
        if other != NOBODY and table.contacts[number, other].figures == 0:
            strike_up(table, number, other, 1.0, FRONT, False, False)
    for number in range(count * monsters):
        piece = table.pieces[number]
        for other in range(count * is_apart(piece)):
            if piece.opponent == other:
                continue
            if table.pieces[other].opponent == number:
                table.contacts[number, other].figures = 0.0
            else:
                part(table, number, other)


@compiled
def _fight_crowd(table: Table, crowds: CrowdOdds, number: int) -> None:
    """A monster whose opponent is another has no blows for the men."""
    monster, men, slain = table.pieces[number], 0, 0.0
    for other in range(len(table.pieces)):
        men += table.pieces[other].opponent == number and not table.pieces[other].monstrous
    size, answers = min(BAND, max(1, men)), not table.pieces[monster.opponent].monstrous
    for other in range(len(table.pieces)):
        man = table.pieces[other]
        if (man.opponent == number or other == monster.opponent) and not man.monstrous:
            dealt = crowds.monsters[man.kind, monster.kind, 0, size] * (man.opponent == number) / max(1, men)
            taken = crowds.monsters[man.kind, monster.kind, 1, size] * answers / max(1, men)
            slain += dealt
            give_credit(table, man, monster, dealt)
            give_credit(table, monster, man, taken)
            if befalls(table, man, taken, 1.0):
                man.fallen = 1.0
    if befalls(table, monster, slain, 1.0):
        monster.fallen = 1.0


@compiled
def fight_affrays(table: Table, crowds: CrowdOdds) -> None:
    """Two monsters roll together, so both may die."""
    for number in range(len(table.pieces)):
        piece = table.pieces[number]
        if piece.monstrous and piece.opponent != NOBODY:
            enemy, contact = table.pieces[piece.opponent], table.contacts[number, piece.opponent]
            if enemy.monstrous:
                opening = OPENING + way_of(table.rules, contact.side, contact.charge)
                row = opening if contact.began and not contact.rounds else LATER
                strike(table, piece, enemy, row, 1.0, False)
            _fight_crowd(table, crowds, number)
        if piece.opponent != NOBODY:
            table.contacts[number, piece.opponent].rounds += 1
