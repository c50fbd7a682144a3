"""How long a trial takes, how much memory it holds, and whether an army is even with itself.

python -m tests.bench.trials [--games 1000] [--jobs 2] [--bot captain] [levy lancers]

Give the same army twice for the mirror match, which should score 45-55% over 1,000 games.
"""

import argparse
import os
import sys
import time
from functools import partial

from board.bot import DEFAULT_BOT
from board.files.armies import read_army
from board.files.locations import ARMIES
from board.lab.trials.tally import Tally
from board.lab.trials.trial import Trial, outcome_of
from board.lab.workers import Workers


def peak_megabytes():
    if os.name == "nt":
        return float("nan")
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measured(trial, number):
    return outcome_of(trial, number), os.getpid(), time.process_time(), peak_megabytes()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("armies", nargs="*", default=["levy", "lancers"])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--bot", default=DEFAULT_BOT)
    asked = parser.parse_args()
    army, against = (read_army(ARMIES.find(name)) for name in asked.armies)
    trial, tally = Trial(army, against, 1, asked.bot, asked.bot), Tally()
    began, seconds, peaks = time.perf_counter(), {}, []
    with Workers(asked.jobs, always_spawn=True) as workers:
        for game, worker, spent, peak in workers.map(partial(measured, trial), range(1, asked.games + 1)):
            tally, seconds[worker] = tally.plus(game), spent
            if game.number in (asked.games // 10, asked.games):
                peaks.append(f"{peak:.0f} MB after {game.number} games")
    processor = sum(seconds.values()) + time.process_time()
    record = tally.record
    print(f"{army.name} against {against.name}, {record.games} games of {asked.bot}")
    print(f"processor time {processor:.0f} s, or {processor / asked.jobs:.0f} s on {asked.jobs} free cores")
    print(f"clock time {time.perf_counter() - began:.0f} s")
    print(f"peak memory: a worker {', '.join(peaks)}; the parent {peak_megabytes():.0f} MB")
    print("win rate {:.1%}, 95% interval {:.1%} to {:.1%}".format(record.win_rate, *record.interval))
    print(f"{tally.timed_out / record.games:.1%} at the turn limit")


if __name__ == "__main__":
    main()
