"""How often each side wins the ready battles, or some of them, with one bot playing both.

python -m tests.bench balance [--seeds 40] [--bot captain] [NAME ...]
"""

import argparse
from collections import Counter
from functools import partial
from statistics import fmean

from board.bot import BOTS, DEFAULT_BOT
from board.bot.player import fight
from board.engine.battle import Battle
from board.files.locations import SCENARIOS
from board.files.scenarios import read_scenario
from board.lab.workers import Workers
from board.table.sides import Side


def result(name, bot, seed):
    """The winner, and the turns that it took."""
    game = Battle(read_scenario(SCENARIOS.find(name)).opening(seed))
    for _ in fight(game, {side: BOTS[bot]() for side in Side}):
        pass
    return game.state.result.winner, game.state.clock.turn


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=sorted(SCENARIOS.bundled()))
    parser.add_argument("--seeds", type=int, default=40, help="plays seeds 1 to this")
    parser.add_argument("--bot", choices=BOTS, default=DEFAULT_BOT)
    parser.add_argument("--jobs", type=int, help="processes; one for each core unless given")
    asked = parser.parse_args()
    print("| battle | Red wins | Blue wins | draws | mean turns |\n| --- | --- | --- | --- | --- |")
    with Workers(asked.jobs) as workers:
        for name in asked.names:
            games = list(workers.map(partial(result, name, asked.bot), range(1, asked.seeds + 1)))
            wins = Counter(winner for winner, _ in games)
            counts = " | ".join(str(wins[side]) for side in (*Side, None))
            print(f"| `{name}` | {counts} | {fmean(turns for _, turns in games):.1f} |", flush=True)


if __name__ == "__main__":
    main()
