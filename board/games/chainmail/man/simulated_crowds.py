"""Several men against one enemy in the bots' simulator, where their odds are no sum of single duels."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from board.bot.model.estimator import Force
from board.bot.simulator.boxes import REAR
from board.bot.simulator.compiled import Array, compiled
from board.bot.simulator.odds import blows
from board.bot.simulator.records import HELPING, Table
from board.games.chainmail.man.estimator import BAND, ManEstimator, round_of
from board.games.chainmail.man.expected_losses import harms_if_parrying
from board.games.chainmail.man.queries import is_monster
from rules.man.first_blow import ATTACKER, DEFENDER

TABLED = 1, 2, 4, BAND
"""The crowds for which the referee is asked. Those between are in proportion."""
ROUNDS = (ATTACKER, 1), (DEFENDER, 1), (ATTACKER, 2), (DEFENDER, 2)
"""A man's part in a duel, and the round."""


class CrowdOdds(NamedTuple):
    """Each is by the kind of a man, and then of his enemy."""

    monsters: Array
    """The chance that the monster dies, and the men who do; by the size of the crowd."""
    parries: Array
    """By each of the `ROUNDS`: the harm that he does and takes if he parries."""


@lru_cache(maxsize=64)
def crowd_odds(estimator: ManEstimator, kinds: tuple[tuple[int, Force], ...]) -> CrowdOdds:
    pairs = len(kinds), len(kinds)
    found = CrowdOdds(np.zeros((*pairs, 2, BAND + 1)), np.zeros((*pairs, len(ROUNDS), 2)))
    for (row, (side, man)), (column, (other_side, enemy)) in product(enumerate(kinds), repeat=2):
        if side == other_side or is_monster(man.kind.troop):
            continue
        if is_monster(enemy.kind.troop):
            losses = [estimator.crowd(man, men, enemy) for men in TABLED]
            found.monsters[row, column] = [
                np.interp(range(BAND + 1), TABLED, each) for each in np.transpose(losses)
            ]
        else:
            duels = {ATTACKER: (man, enemy), DEFENDER: (enemy, man)}
            found.parries[row, column] = [
                harms_if_parrying(round_of(*duels[part], number), part) for part, number in ROUNDS
            ]
    return found


@compiled
def with_help(
    table: Table, crowds: CrowdOdds, number: int, other: int, dealt: float, taken: float
) -> tuple[float, float]:
    """The harm that a man does and takes in his duel. He parries if friends had better do the killing."""
    piece, enemy, contact = table.pieces[number], table.pieces[other], table.contacts[number, other]
    spared = 1.0
    for friend in range(len(table.pieces) * (enemy.foes > 1)):
        if friend != number and table.contacts[friend, other].figures:
            spared *= 1 - blows(table.matchups, table.pieces[friend], enemy, HELPING, 1.0, False)
    if spared == 1 or table.contacts[other, number].side == REAR:
        return dealt, taken
    case = 2 * (contact.rounds > 0) + (not contact.began)
    fewer, safer = (
        crowds.parries[piece.kind, enemy.kind, case, 0],
        crowds.parries[piece.kind, enemy.kind, case, 1],
    )
    pays = (1 - spared * (1 - fewer)) * taken > (1 - spared * (1 - dealt)) * safer
    return (fewer, safer) if pays and safer < taken else (dealt, taken)
