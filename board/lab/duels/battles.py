"""A win table from whole battles of one unit a side, for the games that have no duel model."""

import random
from collections.abc import Iterator, Sequence
from itertools import tee
from typing import NamedTuple

from board.armies.roster import comes_singly, price_of_one
from board.engine.games import REFEREES
from board.engine.referee import Referee
from board.engine.setting_up import Recruits
from board.files.armies import Army, check_size
from board.lab.duels.conditions import describe_budget
from board.lab.duels.table import WinTable
from board.lab.trials.trial import Trial, outcome_of
from board.lab.win_record import WinRecord, derived_seed
from board.lab.workers import Workers
from board.limits import MOST_FIGURES
from board.table.errors import BadInput
from rules import words
from rules.profiles import Profile

BUDGET = 30, 60
"""Six to twelve knights, or thirty to sixty light foot."""
BATTLES = 20
NOT_SOLDIERS = ("Artillery Crew", "Wagons")


class BattleTask(NamedTuple):
    """One battle between two types, for a worker to fight."""

    rules: str
    pair: tuple[Profile, Profile]
    budget: tuple[int, int]
    bot: str
    seed: int
    number: int


def soldiers(referee: Referee) -> list[Profile]:
    """The historical types that fight on their own."""
    return [
        troop for troop in referee.roster if not (troop.family or troop.crew or troop.name in NOT_SOLDIERS)
    ]


def method(battles: int, budget: tuple[int, int], bot: str) -> str:
    return f"{words.count(battles, 'battle')} a pair, {describe_budget(budget)}, led by the {bot} bot"


def army_for(troop: Profile, budget: float, referee: Referee) -> Army:
    """An army of one type, as near the budget as can be. Heroes and engines are each a unit."""
    number = max(1, int(budget / price_of_one(troop) + 0.5))
    if number > MOST_FIGURES:
        raise BadInput(f"{budget:g} points buy {number} {troop.name}, and a unit holds {MOST_FIGURES}.")
    singly = comes_singly(troop)
    units = [Recruits(troop, troop.crew or 1)] * number if singly else [Recruits(troop, number)]
    check_size(units, referee)
    return Army(troop.name, referee, tuple(units))


def score_of(meeting: BattleTask) -> float:
    """Fights one battle, and returns the score of the first of the pair."""
    first, second = meeting.pair
    if first.name > second.name:
        return 1 - score_of(meeting._replace(pair=(second, first)))
    seed, (low, high) = derived_seed(meeting.seed, first.name, second.name), meeting.budget
    drawn = low + int(random.Random(derived_seed(seed, meeting.number)).random() * (high - low))
    budget = max(drawn, *(price_of_one(troop) for troop in meeting.pair))
    armies = [army_for(troop, budget, REFEREES[meeting.rules]) for troop in meeting.pair]
    return outcome_of(Trial(armies[0], armies[1], seed, meeting.bot, meeting.bot), meeting.number).score


def fill_by_battles(
    table: WinTable,
    troops: Sequence[Profile],
    referee: Referee,
    budget: tuple[int, int],
    bot: str,
    battles: int,
    seed: int,
    workers: Workers,
) -> Iterator[int]:
    """Yields 1 for each battle. It goes round the table, so that it is even if it is stopped early."""
    if free := next((troop for troop in troops if not price_of_one(troop)), None):
        raise BadInput(f"{free.name} cost nothing, so no budget says how many to field.")
    named = {troop.name: troop for troop in troops}
    sent, kept = tee(
        BattleTask(referee.name, (named[row], named[column]), budget, bot, seed, number)
        for number in range(1, battles + 1)
        for row, column in table.pairings
    )
    for meeting, score in zip(kept, workers.map(score_of, sent), strict=True):
        table.add(meeting.pair[0].name, meeting.pair[1].name, WinRecord().plus(score))
        yield 1
