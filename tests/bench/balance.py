"""How often each side wins some ready battles, with one bot playing both.

python -m tests.bench.balance [--seeds 200] [--bot captain] hastings crecy swiss-pikes steppe
"""

import argparse
from collections import Counter

from board.bot import BOTS, DEFAULT_BOT
from board.bot.player import fight
from board.engine.battle import Battle
from board.files.locations import SCENARIOS
from board.files.scenarios import read_scenario
from board.table.sides import Side


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+")
    parser.add_argument("--seeds", type=int, default=200, help="plays seeds 1 to this")
    parser.add_argument("--bot", choices=BOTS, default=DEFAULT_BOT)
    asked = parser.parse_args()
    print("| battle | Red wins | Blue wins | draws | mean turns |\n| --- | --- | --- | --- | --- |")
    for name in asked.names:
        scenario, winners, turns = read_scenario(SCENARIOS.find(name)), Counter(), 0
        for seed in range(1, asked.seeds + 1):
            game = Battle(scenario.opening(seed))
            for _ in fight(game, {side: BOTS[asked.bot]() for side in Side}):
                pass
            winners[game.state.result.winner] += 1
            turns += game.state.clock.turn
        shares = " | ".join(f"{winners[side] / asked.seeds:.1%}" for side in (*Side, None))
        print(f"| `{name}` | {shares} | {turns / asked.seeds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
