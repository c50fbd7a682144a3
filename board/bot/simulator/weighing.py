"""Listing a piece's moves, and scoring each by a small neural network and a few plain weights."""

from typing import NamedTuple

import numpy as np

from board.bot.simulator.block_moves import list_block_moves
from board.bot.simulator.boxes import looking_at
from board.bot.simulator.compiled import Array, compiled, kernel
from board.bot.simulator.features import measure
from board.bot.simulator.figure_moves import list_figure_moves
from board.bot.simulator.focus import focus_on
from board.bot.simulator.records import NOBODY, Board, RolloutBatch, Table, box_of, put, table_of
from board.bot.simulator.workspace import NetworkSums, Workspace, add_move

FOCUS, LIST, SCORE = 1, 2, 4
"""The parts of `weigh`."""


class Network(NamedTuple):
    """Two hidden layers. The last row of each matrix is its bias."""

    first: Array
    """A row for each feature, and then for each number of the outlook."""
    second: Array
    last: Array


@compiled
def _add_rows(total: Array, matrix: Array, start: int, weights: Array) -> None:
    """Four at a time, which keeps the sums out of memory."""
    fours = len(weights) // 4 * 4
    for row in range(0, fours, 4):
        a, b, c, d, at = weights[row], weights[row + 1], weights[row + 2], weights[row + 3], start + row
        if a or b or c or d:
            for column in range(len(total)):
                total[column] += (a * matrix[at, column] + b * matrix[at + 1, column]) + (
                    c * matrix[at + 2, column] + d * matrix[at + 3, column]
                )
    for row in range(fours, len(weights)):
        weight = weights[row]
        for column in range(len(total)):
            total[column] += weight * matrix[start + row, column]


@compiled
def _score(network: Network, sums: NetworkSums, features: Array) -> float:
    width, narrow = network.first.shape[1], network.second.shape[1]
    outlook, first, second = sums.layers[0, :width], sums.layers[1, :width], sums.layers[2, :narrow]
    for column in range(width):
        first[column] = outlook[column]
    _add_rows(first, network.first, 0, features)
    for column in range(width):
        first[column] = max(first[column], np.float32(0))
    for column in range(narrow):
        second[column] = network.second[width, column]
    _add_rows(second, network.second, 0, first)
    score = 0.0
    for column in range(narrow):
        score += max(second[column], 0) * network.last[column]
    return score


@compiled
def _list_moves(table: Table, work: Workspace, number: int, moving: bool) -> None:
    """The first is to stand, or to go on with its melee. A man who stands turns to his quarry."""
    piece, focus = table.pieces[number], work.focus[0]
    stand = add_move(work, box_of(piece), piece.files, 0.0)
    for other in range(len(table.pieces) * (piece.foes > 0)):
        contact = table.contacts[number, other]
        if contact.figures * piece.base_width > stand.contact:
            stand.target, stand.side, stand.contact = other, contact.side, contact.figures * piece.base_width
            stand.charge = contact.charge and contact.rounds == 0
    if not moving:
        return
    attacking = piece.fights and piece.foes == 0 and piece.shots < 2
    if not table.rules.loose:
        list_block_moves(table, work, number, attacking)
    elif piece.foes == 0:
        if focus.headlong:  # so that `sentry` need not turn
            stand = add_move(work, box_of(piece), piece.files, 0.0)
        if focus.quarry != NOBODY:
            put(stand, looking_at(box_of(piece), table.pieces[focus.quarry].x, table.pieces[focus.quarry].y))
        list_figure_moves(table, work, number, attacking)


@kernel
def weigh(
    board: Board,
    batch: RolloutBatch,
    rollout: int,
    number: int,
    work: Workspace,
    sums: NetworkSums,
    network: Network,
    weights: Array,
    parts: int,
    start: int,
) -> int:
    """Measures the features of a piece's moves from `start` on, and returns how many moves there are.

    Without `FOCUS` the moves are those in the workspace, and without `LIST` the only one is to stand.
    With `SCORE` each is scored, by the `weights` of its features and by the network.
    A piece that has no network to score by is `headlong`.
    """
    table = table_of(board, batch, rollout)
    if parts & FOCUS:
        work.focus[0].headlong = parts & SCORE > 0 and network.first.shape[1] == 0
        focus_on(table, work, number)
        _list_moves(table, work, number, parts & LIST > 0)
    width = network.first.shape[1] * (parts & SCORE > 0)
    for column in range(width):
        sums.layers[0, column] = network.first[-1, column]
    _add_rows(sums.layers[0, :width], network.first, sums.features.shape[1], sums.outlook)
    for place in range(start, work.focus[0].moves):
        features = sums.features[place]
        for column in range(len(features)):
            features[column] = 0
        measure(table, work, number, work.moves[place], work.features[place])
        if parts & SCORE:
            score = _score(network, sums, features) if width else 0.0
            for column in range(len(features)):
                score += features[column] * weights[column]
            sums.scores[place] = score
    return work.focus[0].moves
