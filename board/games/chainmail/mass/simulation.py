"""A mass battle in the bots' simulator: charge tests, blows, post-melee morale, flight and fatigue."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple, replace

from board.bot.model.estimator import Force
from board.bot.simulator.block_steps import standing
from board.bot.simulator.boxes import FRONT, REAR, Box, clearance, faced, quarter, shifted
from board.bot.simulator.casualties import land, remove, shoot, strike
from board.bot.simulator.compiled import Array, compiled, kernel
from board.bot.simulator.dice import befalls, random
from board.bot.simulator.fear import take_fright
from board.bot.simulator.ground import advance, room, to_edge
from board.bot.simulator.melees import engage, fighting_share, release, turn_to_fight
from board.bot.simulator.odds import way_of
from board.bot.simulator.records import (
    LATER,
    NOBODY,
    OPENING,
    REPLY,
    Board,
    BotPiece,
    MeleeContact,
    RolloutBatch,
    Table,
    box_of,
    is_free,
    put,
    struck_on,
    table_of,
)
from board.bot.simulator.simulation import SetUpEffort
from board.bot.simulator.turns import end_turn, face_the_enemy, refresh, see_who_is_left
from board.bot.simulator.ways_in import squared, way_in
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fatigue import effort_weight
from board.games.chainmail.mass import expected_losses
from board.games.chainmail.mass.estimator import COSTS, rating_of
from board.games.chainmail.queries import as_troops
from board.games.chainmail.simulation import ChainmailSimulation
from rules.chainmail import fatigue, post_melee
from rules.chainmail.numbers import NUMBERS
from rules.fantasy.abilities import is_fearless

CONTINUED = 2
"""The most further rounds for which a charge is followed in one turn."""
SCATTERS = 0.4
"""How often a unit that flees a second time never comes back."""
FLEEING = COSTS["retreat"]
FALLS_BACK, RETREATS, SURRENDERS = range(3)


class MassNumbers(NamedTuple):
    results: Array
    """For each post-melee result but the first: the least gap, the moves back, and how it gives way."""
    runs: Array
    """The rows of the fatigue table."""
    join_move: float
    lap_moves: float


GIVING_WAY = {"fall_back": FALLS_BACK, "retreat": RETREATS, "rout": RETREATS, "surrender": SURRENDERS}
MASS_NUMBERS = MassNumbers(
    np.array([(row.diff_min, row.moves_back, GIVING_WAY[row.result]) for row in post_melee.RESULTS[1:]]),
    np.array([astuple(run) for run in fatigue.RUNS]),
    float(NUMBERS.join_move),
    float(NUMBERS.lap_moves),
)


class MassSimulation(ChainmailSimulation):
    small_melee = NUMBERS.small_melee
    set_up_effort = SetUpEffort((28, 20), ((12, 2),), 2)

    def add_traits(self, view: State, unit: Unit, force: Force, piece: BotPiece) -> None:
        super().add_traits(view, unit, force, piece)
        troops = as_troops(force.kind.troop)
        traits = troops.creature_traits
        piece.rating = (
            0 if traits.fantastic or is_fearless(traits) else rating_of(force._replace(tired=False))
        )
        piece.mustered, piece.tested, piece.tired = force.mustered, force.tested, force.tired
        piece.passes, piece.rallies = expected_losses.steadiness(force.kind)
        piece.loss_share = 1 / troops.loss_divisor if piece.passes < 1 else 0.0
        piece.stamina = 0.0 if traits.fantastic else fatigue.stamina(troops) / effort_weight(view)
        piece.marches = unit.get(counters.MOVES) - unit.get(counters.COUNTED)
        piece.approach, piece.rounds = unit.get(counters.APPROACH), unit.get(counters.ROUNDS)
        piece.splits, piece.laps = (
            troops.has("split-move"),
            not (troops.pole_arms or troops.alone or troops.wheeled),
        )
        piece.joins = self.estimator.joins(view, replace(unit, spent=0.0, routed=False))
        piece.flights, piece.driven, piece.all_round = unit.routed, unit.get(counters.FLED), force.square

    def contacts(self, view: State) -> Iterator[tuple[str, str, MeleeContact]]:
        for one, other, contact in super().contacts(view):
            contact.charge = contact.began and not contact.rounds and view.units[one].get(counters.CHARGING)
            yield one, other, contact

    def begin_move(self, batch: RolloutBatch, side: int) -> None:
        _begin_move(self.board, batch, side, MASS_NUMBERS)

    def finish_turn(self, batch: RolloutBatch) -> None:
        _finish_turn(self.board, batch, MASS_NUMBERS)


@compiled
def _test_losses(table: Table) -> None:
    for number in range(len(table.pieces)):
        piece = table.pieces[number]
        lines = (piece.mustered - piece.figures + 1e-6) / (piece.mustered * piece.loss_share + 1e-9)
        if piece.present and piece.loss_share and lines >= 1 + piece.tested:
            piece.tested = True
            if lines >= 2 or befalls(table, piece, 1 - piece.passes, 1.0):
                remove(table, number)


@compiled
def _lap_round(table: Table, number: int, other: int, reach: float) -> None:
    """The first to move gets round the other."""
    piece, enemy = table.pieces[number], table.pieces[other]
    contact, reply = table.contacts[number, other], table.contacts[other, number]
    if contact.laps + reply.laps == 0 and reply.side == FRONT and enemy.figures > 1:
        spare = (piece.figures - contact.figures) / piece.foes
        lapping, replies = expected_losses.lapping(
            spare, piece.base_width, reach, 2 * enemy.half, 2 * enemy.deep, enemy.base_depth
        )
        contact.laps, reply.figures = lapping / enemy.foes, reply.figures + replies / enemy.foes


@kernel
def _begin_move(board: Board, batch: RolloutBatch, side: int, numbers: MassNumbers) -> None:
    for rollout in range(len(batch.clocks)):
        table = table_of(board, batch, rollout)
        for number in range(len(table.pieces) * (not table.clock.over)):
            piece = table.pieces[number]
            if piece.side == side and piece.foes and not piece.routed:
                for other in range(len(table.pieces)):
                    if table.contacts[number, other].figures and table.contacts[number, other].rounds:
                        turn_to_fight(table, number)
                        if piece.laps:
                            _lap_round(table, number, other, piece.move * numbers.lap_moves)


@compiled
def _join(table: Table, number: int, inches: float) -> None:
    piece, near = table.pieces[number], False
    for other in range(len(table.pieces)):
        near |= (
            table.pieces[other].foes > 0
            and clearance(box_of(piece), box_of(table.pieces[other])) <= table.rules.join_within
        )
    piece.left, start = inches, standing(piece)
    for other in range(len(table.pieces) * near):
        enemy = table.pieces[other]
        if enemy.side != piece.side and enemy.foes and clearance(box_of(piece), box_of(enemy)) <= inches:
            way = way_in(table, number, start, other, inches, False)
            if way.contact:
                put(piece, way.end)
                piece.spent += way.cost
                engage(table, number, other, way.side, way.contact, False)
                return


@compiled
def _give_way(table: Table, number: int, inches: float, flees: bool) -> None:
    """Straight away from the enemy. A flight is lost at the table's edge, or if it meets any but friends."""
    piece, back = table.pieces[number], FRONT if table.pieces[number].routed else REAR
    for other in range(len(table.pieces) * (not piece.routed)):
        if table.contacts[other, number].figures:
            back = (table.contacts[other, number].side + 2) % 4
    release(table, number)
    box = faced(box_of(piece), back)
    lane = Box(box.x, box.y, box.fx, box.fy, max(0.4, box.half - flees), box.deep)  # it may slip aside
    most, met = room(table, number, lane, inches, NOBODY)
    gone, cost = advance(
        table.ground,
        table.rules,
        piece,
        Box(box.x, box.y, box.fx, box.fy, 0.1, box.deep),
        inches,
        most,
        False,
    )
    stopped, end = cost < inches - 1 and gone >= most - 0.01, shifted(box, 0.0, gone)
    piece.driven, piece.spent = True, piece.spent + gone + 0.1
    if not flees:
        piece.x, piece.y = end.x, end.y
        return
    piece.flights += 1
    trapped = stopped and met != NOBODY and table.pieces[met].side != piece.side
    if (
        trapped
        or to_edge(table.rules, end.x, end.y, end.fx, end.fy) < end.deep + 0.1
        or (piece.flights > 1 and random(piece) < SCATTERS)
    ):
        remove(table, number)
        return
    put(piece, end)
    piece.routed, piece.files = True, max(1, round(2 * end.half / piece.base_width))
    if stopped and met != NOBODY and table.pieces[met].foes == 0:
        table.pieces[met].routed = table.pieces[met].driven = True


@compiled
def _stand_to_fight(table: Table, number: int, other: int, tested: bool) -> None:
    """One who is attacked may rally at bay, or run from the charge."""
    piece, enemy, contact = table.pieces[number], table.pieces[other], table.contacts[number, other]
    if enemy.routed:
        if not befalls(table, enemy, 1 - enemy.rallies, 0.5):
            enemy.routed, enemy.flights = False, 0
            turn_to_fight(table, other)
    elif contact.charge and not tested:
        scares = table.matchups[piece.kind, enemy.kind].scares[way_of(table.rules, contact.side, True)]
        if befalls(table, enemy, scares, 2 * FLEEING if piece.mounted else 1.0):
            if piece.mounted:
                _give_way(table, other, enemy.flight, True)
            else:
                remove(table, other)


@compiled
def _blows(table: Table, number: int, other: int) -> None:
    piece, enemy, rules = table.pieces[number], table.pieces[other], table.rules
    contact, reply, share = (
        table.contacts[number, other],
        table.contacts[other, number],
        fighting_share(table, number),
    )
    if piece.routed or struck_on(piece, reply.side) == REAR:
        return
    row = LATER
    if contact.began:
        row = OPENING + way_of(
            rules, REAR if enemy.routed else contact.side, contact.charge and contact.rounds == 0
        )
    elif contact.rounds == 0 and piece.spent == 0:
        row = REPLY + way_of(rules, reply.side, reply.charge)
    strike(table, piece, enemy, row, contact.figures * share, False)
    strike(table, piece, enemy, OPENING + 1, contact.laps * share, False)


@compiled
def _number_melees(table: Table) -> None:
    """Gives each piece the least number of any in its melee."""
    for number in range(len(table.pieces)):
        table.pieces[number].melee = number
    for _ in range(3):
        for number in range(len(table.pieces)):
            for other in range(len(table.pieces) * (table.pieces[number].foes > 0)):
                if table.contacts[number, other].figures:
                    table.pieces[number].melee = min(table.pieces[number].melee, table.pieces[other].melee)


@compiled
def _weigh_morale(table: Table, melee: int, results: Array) -> None:
    weight = red = blue = kills = 0.0
    for number in range(len(table.pieces)):
        piece = table.pieces[number]
        if piece.melee == melee and piece.fought and not piece.routed:
            if piece.rating == 0:
                return
            sign, figures = 1 - 2 * piece.side, piece.figures * piece.present
            weight, kills = (
                weight + sign * figures * (piece.rating - piece.tired),
                kills - sign * piece.fallen,
            )
            red, blue = red + figures * (1 - piece.side), blue + figures * piece.side
    lead = expected_losses.morale_lead(
        weight, red - blue, kills, float(math.ceil(6 * random(table.pieces[melee])))
    )
    gap, result = abs(lead) * (1 + (max(red, blue) < table.rules.small_melee)) * (min(red, blue) > 0), -1
    for row in range(len(results)):
        result = row if gap >= results[row, 0] else result
    for number in range(len(table.pieces) * (result >= 0)):
        piece = table.pieces[number]
        if (
            piece.melee == melee
            and piece.present
            and piece.fought
            and not piece.routed
            and piece.side == (lead > 0)
        ):
            if results[result, 2] == SURRENDERS:
                remove(table, number)
            else:
                _give_way(table, number, results[result, 1] * piece.move, results[result, 2] == RETREATS)


@compiled
def _charge_on(table: Table, number: int) -> None:
    piece = table.pieces[number]
    most, met = room(table, number, box_of(piece), piece.left, NOBODY)
    gone, cost = advance(table.ground, table.rules, piece, box_of(piece), piece.left, most, True)
    end, piece.left = shifted(box_of(piece), 0.0, gone), piece.left - cost
    put(piece, end)
    if met != NOBODY and gone >= most - 0.01 and table.pieces[met].side != piece.side:
        side = quarter(box_of(table.pieces[met]), end.x, end.y)
        end, inches = squared(table, number, end, met, side)
        put(piece, end)
        engage(table, number, met, side, inches, True)


@compiled
def _is_waiting(table: Table, number: int, other: int, continued: bool) -> bool:
    """Only a charge that has `continued` brings a second round in one turn."""
    contact = table.contacts[number, other]
    return contact.figures > 0 and (contact.rounds == 0 or not continued)


@compiled
def _round(table: Table, results: Array, continued: bool) -> None:
    count = len(table.pieces)
    for number in range(count):
        for other in range(count * (table.pieces[number].foes > 0)):
            if _is_waiting(table, number, other, continued) and table.contacts[number, other].began:
                _stand_to_fight(table, number, other, continued)
    for number in range(count):
        piece = table.pieces[number]
        piece.fought, piece.fallen = False, 0.0
        for other in range(count * (piece.foes > 0)):
            if _is_waiting(table, number, other, continued):
                _blows(table, number, other)
                piece.fought = True
                table.contacts[number, other].rounds += 1
    _number_melees(table)
    land(table)
    for number in range(count):
        piece = table.pieces[number]
        piece.rounds += piece.fought
        piece.has_fought |= piece.fought
        if piece.fought and piece.melee == number:
            _weigh_morale(table, number, results)
    for number in range(count):
        piece = table.pieces[number]
        if piece.present and piece.routed and piece.foes:
            _give_way(table, number, piece.flight, True)
    for number in range(count):
        piece = table.pieces[number]
        if is_free(piece) and piece.charged and not piece.driven and piece.left > 0.1:
            _charge_on(table, number)


@compiled
def _tire(piece: BotPiece, runs: Array) -> None:
    for row in range(len(runs) * (piece.stamina > 0)):
        marched = (
            piece.marches >= runs[row, 0] * piece.stamina and piece.approach >= runs[row, 1] * piece.stamina
        )
        piece.tired |= marched and piece.rounds >= runs[row, 2] * piece.stamina


@compiled
def _close_turn(table: Table, number: int) -> None:
    """It rests or tires; and if it has stood through the turn, it rallies and faces the nearest enemy."""
    piece = table.pieces[number]
    piece.tired &= piece.spent > 0 or piece.has_fought
    piece.marches, piece.rounds = piece.marches * (piece.spent > 0), piece.rounds * piece.has_fought
    piece.approach, piece.has_fought = piece.approach * piece.has_fought, False
    if piece.present and piece.routed and not piece.driven:
        face_the_enemy(table, number)
    refresh(piece)


@kernel
def _finish_turn(board: Board, batch: RolloutBatch, numbers: MassNumbers) -> None:
    for rollout in range(len(batch.clocks)):
        table = table_of(board, batch, rollout)
        if table.clock.over:
            continue
        _test_losses(table)
        take_fright(table)
        for side in range(2):
            shoot(table, side)
        land(table)
        _test_losses(table)
        for number in range(len(table.pieces)):
            piece = table.pieces[number]
            if is_free(piece) and piece.joins and not piece.charged and piece.spent <= piece.move / 2:
                _join(table, number, numbers.join_move)
            piece.approach = piece.marches if piece.charged else piece.approach
            piece.marches += piece.spent > 0
            _tire(piece, numbers.runs)
        for further in range(1 + CONTINUED):
            _round(table, numbers.results, further > 0)
        _test_losses(table)
        for number in range(len(table.pieces)):
            _tire(table.pieces[number], numbers.runs)
            _close_turn(table, number)
        see_who_is_left(table)
        end_turn(table)
