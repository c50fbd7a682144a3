"""Compiles all of the bots' simulator, on two cores."""

from concurrent.futures import ProcessPoolExecutor
from itertools import islice, repeat

from board.bot.simulator.prepare import prepare
from board.bot.simulator.simulation import simulate
from board.engine.battle import Battle
from board.engine.games import REFEREES
from tests.bench.mirrors import mirror


def compile_the_games():
    for rules in REFEREES:
        simulation = simulate(Battle(mirror(rules, 1).opening).state)
        list(islice(simulation.moves_to_make(simulation.copies(1), repeat(0)), 4))


if __name__ == "__main__":
    with ProcessPoolExecutor(1) as pool:
        games = pool.submit(compile_the_games)
        prepare()
        games.result()
