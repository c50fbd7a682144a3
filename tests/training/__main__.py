"""Trains a game's networks by reinforcement learning, and writes them to `board/bot/networks`.

python -m tests.training book-of-war book-of-war-2023 [--seconds 1200] [--afresh]

The captain spars in the simulator with itself and with the lesser bots, on armies and tables that
`tests.bench strength` never uses.
"""

import argparse
import copy
import time
from pathlib import Path
from statistics import fmean

import numpy as np

import board.bot
from board.bot.simulator.networks import SAVED, learned
from board.engine.games import REFEREES
from tests.training.learning import Trainer, arrays_of, beginner
from tests.training.sparring import opening

NETWORKS = Path(board.bot.__file__).parent / "networks"
REPORTS = 8
AVERAGED = 20
"""What is saved is the mean of about so many lessons, the latest."""


def save(learner, path):
    networks = zip(SAVED, (learner.network, *learner.critic), strict=True)
    parts = {f"{name}_{part}": array for name, found in networks for part, array in found._asdict().items()}
    np.savez_compressed(path, weights=learner.weights, **parts)


def train(learner, openings, seconds, path, dice):
    trainer, mean, start = Trainer(learner, openings, dice), copy.deepcopy(learner), time.process_time()
    for report in range(1, REPORTS + 1):
        trainer.results.clear()
        while (done := (time.process_time() - start) / seconds) < report / REPORTS:
            trainer.lesson(done)
            for kept, latest in zip(arrays_of(mean), arrays_of(learner), strict=True):
                kept += (latest - kept) / AVERAGED
        print(
            ", ".join(f"{name} {fmean(found):.0%}" for name, found in sorted(trainer.results.items())),
            flush=True,
        )
        save(mean, path)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "rules", nargs="+", choices=REFEREES, help="games to learn together, in the first's file"
    )
    parser.add_argument("--seconds", type=float, default=1200, help="of the processor")
    parser.add_argument(
        "--openings", type=int, default=600, help="the armies and tables to spar on, in each game"
    )
    parser.add_argument(
        "--afresh", action="store_true", help="begin with nothing, and not with what it has learned"
    )
    asked, dice = parser.parse_args(), np.random.default_rng(1)
    openings = [opening(rules, number) for rules in asked.rules for number in range(asked.openings)]
    learner = beginner(dice) if asked.afresh else learned(asked.rules[0])
    train(learner, openings, asked.seconds, NETWORKS / f"{asked.rules[0]}.npz", dice)


if __name__ == "__main__":
    main()
