"""Which of two values of each weight in a bot's doctrine does better, for fitting `board/bot/doctrine.csv`.

python -m tests.bench.fit captain reckless chainmail wary=0.8:1.6 cover=0:0.3 [--games 400] [--seed 1000]

Each game takes one value of each weight at random, so that every game tells about them all. A weight's
effect is found by regression on the margin: the points left standing less the enemy's, as a percentage
of an army. How far the dice favoured the bot goes into the regression too, which halves the games needed.
Keep to seeds under 100,000, so that the armies of `strength` stay unseen.
"""

import argparse
import random
from collections import Counter
from functools import lru_cache, partial

import numpy as np
from msgspec.structs import replace

from board.bot import BOTS
from board.bot.player import fight
from board.bot.scoring.doctrine import doctrine_of
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.lab.workers import Workers
from board.table.sides import Side
from tests.bench.mirrors import mirror

ROUT = 0.6
"""A greater margin counts for no more than this."""


@lru_cache(maxsize=20_000)
def mean_of(roll):
    return sum(result * chance for result, chance in roll.chances().items())


def game(asked, seed):
    """The margin, which value each weight had, and the bot's luck with each kind of roll."""
    dice, side = random.Random(seed), list(Side)[seed % 2]
    higher = {name: dice.random() < 0.5 for name in asked.weights}
    bot, battle = BOTS[asked.bot](), Battle(mirror(asked.rules, seed // 2).opening)
    tried = {name: values[higher[name]] for name, values in asked.weights.items()}
    bot.doctrine = replace(doctrine_of(asked.bot, asked.rules), **tried)
    luck, opening = Counter(), battle.opening
    for events in fight(battle, {side: bot, side.other: BOTS[asked.against]()}):
        for rolled in (roll for event in events for roll in event.rolls):
            if unit := opening.units.get(rolled.roll.roller):
                kind = rolled.roll.purpose.partition("/")[0].split()[0]
                luck[kind] += (rolled.result - mean_of(rolled.roll)) * (1 if unit.side is side else -1)
    margin = (battle.state.points(side) - battle.state.points(side.other)) / opening.points(side)
    return np.clip(margin, -ROUT, ROUT), higher, luck


def weight(text):
    name, _, values = text.partition("=")
    low, high = map(float, values.split(":"))
    return name, (low, high)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bot", choices=["captain", "general"])
    parser.add_argument("against", choices=BOTS)
    parser.add_argument("rules", choices=REFEREES)
    parser.add_argument("weights", nargs="+", type=weight, metavar="WEIGHT=LOW:HIGH")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1000, help="the first game's")
    asked = parser.parse_args()
    asked.weights = dict(asked.weights)
    with Workers() as workers:
        games = list(workers.map(partial(game, asked), range(asked.seed, asked.seed + asked.games)))
    kinds = Counter(kind for _, _, luck in games for kind in luck)
    usual = [kind for kind, count in kinds.items() if count > len(games) / 6]
    margins = 100 * np.array([margin for margin, _, _ in games])
    terms = np.array(
        [
            [1, *(rate - 0.5 for rate in higher.values()), *(luck[pair] for pair in usual)]
            for _, higher, luck in games
        ]
    )
    effects = np.linalg.lstsq(terms, margins)[0]
    error = np.std(margins - terms @ effects) / np.sqrt(max(1, len(games) - len(effects)))
    print(f"mean margin {effects[0]:.1f} ± {1.96 * error:.1f}")
    for (name, (low, high)), effect in zip(asked.weights.items(), effects[1:], strict=False):
        print(f"{name} from {low:g} to {high:g}: {effect:+.1f} ± {2 * 1.96 * error:.1f}")


if __name__ == "__main__":
    main()
