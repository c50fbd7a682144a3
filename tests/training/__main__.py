"""Trains a game's networks by reinforcement learning, and writes them to `board/bot/networks`.

python -m tests.training book-of-war [--seconds 600] [--afresh]

The captain spars in the simulator with itself and with the lesser bots, on armies and tables that
`tests.bench strength` never uses.
"""

import argparse
import time
from pathlib import Path
from statistics import fmean

import numpy as np

import board.bot
from board.bot.simulator.networks import learned
from board.engine.games import REFEREES
from tests.training.learning import Trainer, beginner
from tests.training.sparring import ITSELF, bout

NETWORKS = Path(board.bot.__file__).parent / "networks"
OPPONENTS = ITSELF, "reckless", ITSELF, "reckless", "sentry", ITSELF, "reckless"
REPORTS = 8


def save(learner, path):
    networks = {name: getattr(learner, name)._asdict() for name in ("network", "critic")}
    parts = {f"{name}_{part}": array for name, found in networks.items() for part, array in found.items()}
    np.savez_compressed(path, weights=learner.weights, **parts)


def train(learner, bouts, seconds, path, dice):
    trainer, start = Trainer(learner, bouts, dice), time.process_time()
    for report in range(1, REPORTS + 1):
        trainer.results.clear()
        while (done := (time.process_time() - start) / seconds) < report / REPORTS:
            trainer.lesson(done)
        print(
            ", ".join(f"{name} {fmean(found):.0%}" for name, found in sorted(trainer.results.items())),
            flush=True,
        )
        save(learner, path)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rules", choices=REFEREES)
    parser.add_argument("--seconds", type=float, default=600, help="of the processor")
    parser.add_argument("--bouts", type=int, default=420, help="the armies and tables to spar on")
    parser.add_argument(
        "--afresh", action="store_true", help="begin with nothing, and not with what it has learned"
    )
    asked, dice = parser.parse_args(), np.random.default_rng(1)
    bouts = [bout(asked.rules, number, OPPONENTS[number % len(OPPONENTS)]) for number in range(asked.bouts)]
    learner = beginner(dice) if asked.afresh else learned(asked.rules)
    train(learner, bouts, asked.seconds, NETWORKS / f"{asked.rules}.npz", dice)


if __name__ == "__main__":
    main()
