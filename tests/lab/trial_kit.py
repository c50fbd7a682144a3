"""Trials whose games are made up, so that the truth about them is known."""

import random

from board.files.armies import read_army
from board.files.army_text import army_text
from board.files.locations import ARMIES
from board.lab.trials.ledger import UnitScore
from board.lab.trials.record import TrialRecord
from board.lab.trials.trial import GameOutcome, Trial
from board.lab.workers import Workers
from board.table.sides import Side

LEVY, LANCERS, YEOMEN = (read_army(ARMIES.find(name)) for name in ("levy", "lancers", "yeomen"))
TRIAL = Trial(LEVY, LANCERS, 1)


def made_up(number, score, units=4, ground="Open"):
    own = (UnitScore(10, 4 * score, number % 2),) * units
    return GameOutcome(number, 0, 0, Side.RED, True, score, 5, False, ground, "Sunny", (0, 0), own, own[:4])


def coin_games(chance):
    """Plays each game as the toss of a coin, whose bias is `chance(trial)`."""

    def play(task):
        trial, number = task
        toss = random.Random(f"{trial.seed} {number} {trial.bot} {army_text(trial.army)}").random()
        game = made_up(number, float(toss < chance(trial)), len(trial.army.units))
        return game._replace(
            opponent=trial.opponent(number), enemies=(UnitScore(),) * len(trial.against.units)
        )

    return play


def fought(trial, games, *play):
    record = TrialRecord.unfought(trial, games)
    for _ in record.fight(Workers(1), *play):
        pass
    return record
