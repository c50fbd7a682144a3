"""Red's score when one bot leads the same army on both sides. A draw counts half.

python -m tests.bench evenness captain [RULES ...] [--games 400] [--option turn_sequence=simultaneous]
"""

import argparse
from functools import partial
from statistics import fmean

from board.bot import BOTS
from board.bot.player import fight
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.lab.workers import Workers
from board.table.sides import Side
from tests.bench.mirrors import UNSEEN, mirror
from tests.bench.strength import interval


def reds_score(number, rules, bot, options):
    game = Battle(mirror(rules, number, **options).opening)
    for _ in fight(game, {side: BOTS[bot]() for side in Side}):
        pass
    return {Side.RED: 1, None: 0.5, Side.BLUE: 0}[game.state.result.winner]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bot", choices=BOTS)
    parser.add_argument("rules", nargs="*", default=list(REFEREES))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--first", type=int, default=UNSEEN, help="the first game's number")
    parser.add_argument("--jobs", type=int, help="processes; one for each core unless given")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    asked = parser.parse_intermixed_args()
    options = dict(option.split("=") for option in asked.option)
    for rules in asked.rules:
        with Workers(asked.jobs) as workers:
            score = partial(reds_score, rules=rules, bot=asked.bot, options=options)
            scores = list(workers.map(score, range(asked.first, asked.first + asked.games)))
        print(f"{rules}: {len(scores)} games, {fmean(scores):.1%} ± {interval(scores):.1%}", flush=True)


if __name__ == "__main__":
    main()
