"""A scenario's balance: how often Red wins it when bots play both sides."""

from collections.abc import Iterator

from board.files.scenarios import Scenario
from board.lab.trials.trial import outcomes, scenario_trial
from board.lab.win_record import WinRecord
from board.lab.workers import Workers


def balance_of(scenario: Scenario, seed: int, games: int, workers: Workers) -> Iterator[WinRecord]:
    """Red's record so far, after each game."""
    record = WinRecord()
    for game in outcomes(scenario_trial(scenario, seed), range(1, games + 1), workers):
        yield (record := record.plus(game.score))
