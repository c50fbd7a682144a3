"""One side's move in every rollout of a batch, and what a critic is told of the table before it."""

import math
from typing import NamedTuple

import numpy as np

from board.bot.patience import STILL
from board.bot.simulator.block_steps import after_run_up, standing
from board.bot.simulator.boxes import (
    FAR,
    FRONT,
    REAR,
    Box,
    clearance,
    length,
)
from board.bot.simulator.casualties import land, loose_at
from board.bot.simulator.compiled import (
    Array,
    compiled,
    kernel,
)
from board.bot.simulator.dice import MODULUS, MULTIPLIER
from board.bot.simulator.flight import choose_flight
from board.bot.simulator.melees import (
    duel,
    engage,
    is_duelling,
    release,
    strike_up,
)
from board.bot.simulator.odds import (
    aim,
)
from board.bot.simulator.records import (
    HALF,
    NOBODY,
    Board,
    Candidate,
    RolloutBatch,
    Table,
    box_of,
    effort_of,
    is_free,
    put,
    table_of,
)
from board.bot.simulator.weighing import FOCUS, LIST, SCORE, Network, weigh
from board.bot.simulator.workspace import (
    NetworkSums,
    Workspace,
)


class MoveLog(NamedTuple):
    """The choices that were made, for as long as there is room. Each has a few moves, the one made first."""

    length: Array
    choosers: Array
    """The rollout and the piece."""
    outlooks: Array
    features: Array
    scores: Array
    """-inf where there were too few moves."""


@compiled
def _watch(table: Table, side: int) -> None:
    """Notes whether the enemy has stood still, and puts those who are nearest him first."""
    standing = count = 0
    for number in range(len(table.pieces)):
        piece = table.pieces[number]
        if piece.side != side:
            if is_free(piece):
                standing += length(piece.x - piece.seen_x, piece.y - piece.seen_y) < 0.1
                count += 1
            piece.seen_x, piece.seen_y = piece.x, piece.y
            continue
        piece.precedence = FAR
        for other in range(len(table.pieces)):
            enemy = table.pieces[other]
            if enemy.present and enemy.side != side:
                piece.precedence = min(piece.precedence, length(enemy.x - piece.x, enemy.y - piece.y))
    if count and table.clock.turn > 1:
        table.clock.still[1 - side] = table.clock.still[1 - side] + 1 if standing >= STILL * count else 0


@compiled
def _next_to_move(table: Table, side: int) -> int:
    least, found = math.inf, NOBODY
    for number in range(len(table.pieces)):
        piece = table.pieces[number]
        free = piece.present and not piece.routed and (piece.foes == 0 or table.rules.withdraws)
        if (
            piece.side == side
            and free
            and not piece.moved
            and piece.left + piece.wing > 0.05
            and piece.precedence < least
        ):
            least, found = piece.precedence, number
    return found


@compiled
def _pass_through_fire(table: Table, number: int, move: Candidate) -> None:
    """A block that has not moved shoots at those who come at it; and at others, if it loses nothing by that.

    A man shoots at any who are about to be safe in melee, and gives up his move for it.
    """
    piece, end = table.pieces[number], box_of(move)
    midway = Box((piece.x + end.x) / 2, (piece.y + end.y) / 2, end.fx, end.fy, end.half, end.deep)
    for other in range(len(table.pieces)):
        enemy = table.pieces[other]
        if (
            enemy.side != piece.side
            and is_free(enemy)
            and enemy.range
            and enemy.spent == 0
            and enemy.shots == 0
        ):
            if move.target != NOBODY:
                wise = table.rules.loose or move.target == other or enemy.moved
            else:
                free_shot = enemy.moved and not table.rules.loose
                wise = free_shot and aim(table, other, box_of(enemy), number, end).share == 0
            if wise and enemy.fights and loose_at(table, other, number, midway, HALF):
                enemy.shots, enemy.moved = 1, enemy.moved or table.rules.loose
    land(table)


@compiled
def _square_up_to(table: Table, number: int, move: Candidate) -> None:
    """A man attacks another, who answers unless he has a duel already. Any others in reach are drawn in."""
    piece, answered = table.pieces[number], not is_duelling(table, move.target)
    strike_up(table, number, move.target, 1.0, move.side, True, move.charge)
    if answered:
        duel(table, move.target, number)
    for other in range(len(table.pieces)):
        enemy = table.pieces[other]
        if (
            enemy.side != piece.side
            and is_free(enemy)
            and clearance(box_of(piece), box_of(enemy)) <= table.rules.reach
        ):
            strike_up(table, other, number, 1.0, FRONT, False, False)


@compiled
def make_move(table: Table, number: int, move: Candidate) -> bool:
    """Returns whether it has shot in the middle of its move, and may ride on."""
    piece = table.pieces[number]
    piece.moved = True
    if move.cost > 0:
        release(table, number)
        if not table.rules.alternates:
            _pass_through_fire(table, number, move)
    if not piece.present:
        return False
    put(piece, box_of(move))
    piece.files, piece.spent, piece.left = move.files, piece.spent + move.cost, piece.left - move.cost
    piece.left, piece.dash = (piece.dash - move.cost, 0.0) if move.charge else (piece.left, piece.charge)
    if move.target != NOBODY and move.cost > 0:
        piece.charged = move.charge
        if table.rules.loose:
            _square_up_to(table, number, move)
        else:
            engage(table, number, move.target, move.side, move.contact, move.charge)
    elif piece.splits and move.mark != NOBODY and piece.shots == 0 and effort_of(piece, 0.0) == HALF:
        enemy = table.pieces[move.mark]
        loose_at(table, number, move.mark, box_of(enemy), HALF)
        if (
            not table.rules.alternates
            and enemy.spent == 0
            and enemy.shots == 0
            and enemy.range
            and enemy.fights
        ):
            enemy.shots = int(loose_at(table, move.mark, number, box_of(piece), HALF))
        land(table)
        piece.shots = 2
        piece.left = piece.left if table.rules.alternates else piece.move / 2
        return piece.present and piece.left > 0.5
    elif move.mark != NOBODY:
        table.pieces[move.mark].aimed += move.kills
    return False


@compiled
def _step_back(table: Table, number: int) -> None:
    """What a lesser bot does with the rest of a split move, where troops can."""
    piece = table.pieces[number]
    if piece.sidestep:
        put(piece, after_run_up(table, number, standing(piece), piece.left, REAR, False).box)


@compiled
def _add_whims(scores: Array, count: int, whim: int) -> None:
    """Gumbel noise, after which the best is a draw from the softmax of the scores."""
    for place in range(count):
        whim = whim * MULTIPLIER % MODULUS
        scores[place] -= math.log(-math.log(whim / MODULUS))


@compiled
def _best(scores: Array, count: int) -> int:
    found = 0
    for place in range(count):
        found = place if scores[place] > scores[found] else found
    return found


@compiled
def _note(log: MoveLog, rollout: int, number: int, sums: NetworkSums, tried: Array, count: int) -> None:
    entry = log.length[0]
    if entry == len(log.choosers) or count == 1:
        return
    log.length[0], log.choosers[entry, 0], log.choosers[entry, 1] = entry + 1, rollout, number
    for column in range(len(sums.outlook)):
        log.outlooks[entry, column] = sums.outlook[column]
    for rank in range(log.scores.shape[1]):
        place = _best(tried, count)
        log.scores[entry, rank], tried[place] = sums.scores[place] if rank < count else -math.inf, -math.inf
        for column in range(sums.features.shape[1]):
            log.features[entry, rank, column] = sums.features[place, column]


@kernel
def move_side(
    board: Board,
    batch: RolloutBatch,
    side: int,
    work: Workspace,
    sums: NetworkSums,
    network: Network,
    weights: Array,
    made: Array,
    log: MoveLog,
) -> None:
    """`weights` has a row for each rollout. `made` is given each piece's first move, by rollout."""
    tried = sums.layers[3]
    parts, start = (
        int(np.int64(FOCUS | LIST | SCORE)),
        int(np.int64(0)),
    )  # for a literal, `weigh` would be compiled again
    for rollout in range(len(batch.clocks)):
        table = table_of(board, batch, rollout)
        if table.clock.over:
            continue
        _watch(table, side)
        for _ in range(len(table.pieces)):
            number = _next_to_move(table, side)
            if number == NOBODY:
                break
            piece = table.pieces[number]
            if piece.wing and piece.foes == 0:
                make_move(table, number, choose_flight(table, work, number))
                continue
            for leg in range(2):
                count = weigh(
                    board, batch, rollout, number, work, sums, network, weights[rollout], parts, start
                )
                for place in range(count):
                    tried[place] = sums.scores[place]
                if piece.whim:
                    _add_whims(tried, count, piece.whim + leg)
                move = work.moves[_best(tried, count)]
                _note(log, rollout, number, sums, tried, count)
                if leg == 0 and rollout < len(made):
                    made[rollout, number] = move
                if not make_move(table, number, move):
                    break
                if work.focus[0].headlong:
                    _step_back(table, number)
                    break


@kernel
def appraise(
    board: Board, batch: RolloutBatch, work: Workspace, sums: NetworkSums, network: Network, found: Array
) -> None:
    """By rollout and piece: its features as it stands, and then its outlook."""
    parts, start, count = int(np.int64(FOCUS)), int(np.int64(0)), sums.features.shape[1]
    for rollout in range(len(batch.clocks)):
        table = table_of(board, batch, rollout)
        for number in range(len(table.pieces) * (not table.clock.over)):
            if table.pieces[number].present:
                weigh(board, batch, rollout, number, work, sums, network, sums.outlook, parts, start)
                for column in range(count):
                    found[rollout, number, column] = sums.features[0, column]
                for column in range(len(sums.outlook)):
                    found[rollout, number, count + column] = sums.outlook[column]
