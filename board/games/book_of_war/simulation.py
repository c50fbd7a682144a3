"""Book of War in the bots' simulator: the sides move and strike in turn."""

import math
from collections.abc import Iterator

from board.bot.model.estimator import Force
from board.bot.simulator.boxes import FRONT, REAR, Box, faced, shifted
from board.bot.simulator.casualties import land, remove, shoot, strike
from board.bot.simulator.compiled import compiled, kernel
from board.bot.simulator.dice import befalls
from board.bot.simulator.ground import crossing, fits, footing, to_edge
from board.bot.simulator.melees import fighting_share, release, turn_to_fight
from board.bot.simulator.odds import way_of
from board.bot.simulator.records import (
    LATER,
    NOBODY,
    OPENING,
    RATIOS,
    STRIKE,
    Board,
    BotPiece,
    MeleeContact,
    RolloutBatch,
    Table,
    box_of,
    put,
    table_of,
)
from board.bot.simulator.simulation import SetUpEffort, Simulation
from board.bot.simulator.turns import end_turn, face_the_enemy, refresh, see_who_is_left, strength
from board.engine.state import State, Unit
from board.games.book_of_war import counters, expected_losses
from board.games.book_of_war.estimator import BESIDE, RAGGED, RALLIED, lapping_room
from board.games.book_of_war.queries import as_troops, barred
from rules.book_of_war.numbers import NUMBERS

OVERHEAD = 0.55
"""What is left of a volley that has troops in its way."""
CROWDED = 0.6
"""The share of those who would lap round that find room, if the enemy has lapped first."""


class BookOfWarSimulation(Simulation):
    plays_out, seeks_ways_in = True, False

    def barred(self, view: State, unit: Unit) -> frozenset[str]:
        return super().barred(view, unit) if view.survey.castle else barred(view.troop(unit))

    def add_traits(self, view: State, unit: Unit, force: Force, piece: BotPiece) -> None:
        troops = as_troops(force.kind.troop)
        piece.health, piece.figures = troops.health, unit.figures - unit.hits / troops.health
        piece.nerve, piece.rallies = (
            expected_losses.nerve(force.kind, RATIOS),
            expected_losses.steadiness(force.kind),
        )
        piece.flight, piece.flights = piece.move / piece.level, unit.get(counters.RAN)
        piece.shooting_ranks, piece.overhead = troops.edition.shooting_ranks or unit.figures, OVERHEAD
        piece.widens = NUMBERS.files_per_turn - unit.get(counters.FILES_CHANGED)
        piece.splits, piece.laps = troops.has("split-move"), not troops.solo
        piece.shots = 2 * unit.get(counters.ATTACKED)

    def contacts(self, view: State) -> Iterator[tuple[str, str, MeleeContact]]:
        for one, other, contact in super().contacts(view):
            contact.figures, contact.laps = contact.figures + contact.laps, 0.0
            contact.rounds = not (
                view.units[one].get(counters.CHARGED) or view.units[other].get(counters.CHARGED)
            )
            yield one, other, contact

    def moves_to_make(self, batch: RolloutBatch, leaders: Iterator[int]) -> Iterator[int]:
        side = self.side
        while True:
            yield side
            _finish_turn(self.board, batch, side, NUMBERS.lappers_per_turn)
            side = 1 - side


class BookOfWar2023Simulation(BookOfWarSimulation):
    set_up_effort = SetUpEffort((32, 20), ((20, 1), (5, 5)), 2)


@compiled
def _rout(table: Table, number: int, chance: float) -> None:
    piece = table.pieces[number]
    if piece.present and not piece.routed and befalls(table, piece, chance, 1 - RALLIED):
        piece.routed, piece.flights = True, 0
        put(piece, faced(box_of(piece), REAR))


@compiled
def _test_morale(table: Table, side: int) -> None:
    for number in range(len(table.pieces)):
        piece = table.pieces[number]
        if piece.side == side and piece.fallen:
            ratio = min(RATIOS - 1, int(math.ceil(piece.figures - 1e-6) / piece.fallen))
            piece.fallen = 0.0
            _rout(table, number, 1 - piece.nerve[ratio])


@compiled
def _meet(table: Table, number: int, other: int) -> None:
    """Pikes strike at a newcomer to their front, and his victim may take fright."""
    piece, enemy, contact = table.pieces[number], table.pieces[other], table.contacts[number, other]
    first = contact.side == FRONT and not (
        enemy.routed or footing(table.ground, table.rules, box_of(enemy)).shelter
    )
    for third in range(len(table.pieces)):
        rival = table.contacts[third, other]
        first = first and not (rival.figures and rival.side == FRONT and (rival.rounds or third < number))
    if first:
        strike(table, enemy, piece, STRIKE, min(table.contacts[other, number].figures, enemy.figures), False)
    fright = table.matchups[piece.kind, enemy.kind].scares[FRONT]
    if fright:
        _rout(table, other, fright)


@compiled
def _lap_round(table: Table, number: int, other: int, lappers: int) -> None:
    piece, enemy = table.pieces[number], table.pieces[other]
    contact, reply = table.contacts[number, other], table.contacts[other, number]
    beset = False
    for third in range(len(table.pieces)):
        beset |= table.contacts[third, number].figures > 0 and table.contacts[third, number].side == REAR
    if piece.laps and enemy.laps and reply.side == FRONT and not beset:
        spare = min(float(lappers), piece.figures - max(piece.files, contact.figures)) / piece.foes
        room = lapping_room(2 * enemy.half, 2 * enemy.deep) / piece.base_width / enemy.foes - contact.figures
        more = max(0.0, min(spare, room)) * (CROWDED if reply.figures > enemy.files else 1.0)
        along = min(more * piece.base_width / enemy.base_width, max(0.0, enemy.files - reply.figures))
        contact.figures += more
        reply.figures += along + BESIDE * max(0.0, min(more - along, 2 * (enemy.figures / enemy.files - 1)))


@compiled
def _blows(table: Table, number: int, other: int) -> None:
    piece, enemy, contact = table.pieces[number], table.pieces[other], table.contacts[number, other]
    row = OPENING + way_of(table.rules, REAR, False) if enemy.routed or contact.side == REAR else LATER
    figures = contact.figures * fighting_share(table, number)
    at_rear = REAR in (contact.side, table.contacts[other, number].side)
    figures *= RAGGED if at_rear and contact.rounds else 1.0
    strike(
        table, piece, enemy, row, max(1.0, figures), footing(table.ground, table.rules, box_of(piece)).shelter
    )
    contact.rounds = table.contacts[other, number].rounds = 1


@compiled
def _strikes(table: Table, side: int, number: int, other: int) -> bool:
    piece = table.pieces[number]
    return piece.side == side and not piece.routed and table.contacts[number, other].figures > 0


@compiled
def _attack(table: Table, side: int, lappers: int) -> None:
    count = len(table.pieces)
    for number in range(count):
        for other in range(count):
            if _strikes(table, side, number, other) and table.contacts[number, other].rounds == 0:
                _meet(table, number, other)
    land(table)
    _test_morale(table, side)
    for number in range(count):
        for other in range(count):
            if _strikes(table, side, number, other) and table.contacts[number, other].rounds:
                turn_to_fight(table, number)
                _lap_round(table, number, other, lappers)
    for number in range(count):
        for other in range(count):
            if _strikes(table, side, number, other):
                _blows(table, number, other)
    shoot(table, side)
    land(table)
    _test_morale(table, 1 - side)


@compiled
def _rally(table: Table, number: int) -> None:
    piece = table.pieces[number]
    may_rally = piece.present and piece.routed and piece.flights and piece.foes == 0
    if may_rally and not befalls(table, piece, 1 - piece.rallies, 1.0):
        face_the_enemy(table, number)


@compiled
def _run_for_home(table: Table, number: int) -> None:
    piece = table.pieces[number]
    box = Box(piece.x, piece.y, piece.home_x, piece.home_y, piece.half, piece.deep)
    far = shifted(box, 0.0, piece.flight)
    inches = piece.flight * max(
        0.3, piece.move / crossing(table.ground, table.rules, piece, box.x, box.y, far.x, far.y)[0]
    )
    if inches + piece.deep >= to_edge(table.rules, box.x, box.y, box.fx, box.fy):
        remove(table, number)
        return
    release(table, number)
    piece.flights = 1
    for aside in 0.0, 1.0, -1.0, 2.0, -2.0:
        far = shifted(box, aside * (box.half + 1), inches * (1 - abs(aside) / 8))
        if fits(table, number, far, NOBODY):
            put(piece, far)
            break


@kernel
def _finish_turn(board: Board, batch: RolloutBatch, side: int, lappers: int) -> None:
    """From the end of a side's move to the start of the other's."""
    for rollout in range(len(batch.clocks)):
        table = table_of(board, batch, rollout)
        if table.clock.over:
            continue
        _attack(table, side, lappers)
        for number in range(len(table.pieces)):
            _rally(table, number)
            refresh(table.pieces[number])
        if strength(table, side, 0.0) == 0:
            table.clock.over, table.clock.winner = True, 1 - side
        see_who_is_left(table)
        if side != table.clock.first:
            end_turn(table)
        for number in range(len(table.pieces)):
            piece = table.pieces[number]
            if piece.present and piece.routed and piece.side != side:
                _run_for_home(table, number)
