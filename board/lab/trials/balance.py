"""A scenario's balance: how often Red wins it when bots play both sides."""

from collections.abc import Iterator
from functools import partial

from board.bot import BOTS, DEFAULT_BOT
from board.bot.player import fight
from board.engine.battle import Battle
from board.files.scenarios import Scenario
from board.lab.win_record import WinRecord, derived_seed
from board.lab.workers import Workers
from board.table.sides import Side


def _reds_score(scenario: Scenario, seed: int, number: int) -> float:
    battle = Battle(scenario.opening(derived_seed(seed, number)))
    for _ in fight(battle, {side: BOTS[DEFAULT_BOT]() for side in Side}):
        pass
    winner = battle.state.result.winner if battle.state.result else None
    return 0.5 if winner is None else float(winner is Side.RED)


def balance_of(scenario: Scenario, seed: int, games: int, workers: Workers) -> Iterator[WinRecord]:
    """Red's record so far, after each game."""
    record = WinRecord()
    for score in workers.map(partial(_reds_score, scenario, seed), range(1, games + 1)):
        yield (record := record.plus(score))
