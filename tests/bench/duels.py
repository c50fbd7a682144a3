"""How fast duels are, and how near the author's figures. Prints the tables of docs/lab.md.

python -m tests.bench duels [speed] [accuracy]
"""

import itertools
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from board.lab.duels.conditions import Conditions
from board.lab.duels.pairing import duel
from rules.book_of_war.troops import ROSTER, ROSTERS
from tests.duel_kit import errors_2011, reference, troops

MAIN = Path(__file__).parents[2] / "main.py"
NEW = "--rules", "book-of-war-2023", "--seed", "1"
COMMANDS = ("matrix", "--duels", "10000", "--jobs", "2", "--csv"), ("price", "Trolls"), ("price", "Titan")
TRINITY = {"Medium Infantry", "Pikemen", "Heavy Cavalry"}
TABLES = ("twelve types", (50, 200)), ("budget effect", (20, 100)), ("budget effect", (100, 500))


def seconds_a_die() -> float:
    started = time.process_time()
    np.random.default_rng().integers(1, 7, 30_000_000, dtype="int8")
    return (time.process_time() - started) / 30_000_000


def speed() -> None:
    pairs = list(itertools.combinations(ROSTERS[2023][:12], 2))
    duel(*pairs[0], 1)
    print("| duels a pair | duels a CPU-second | one duel, in dice drawn |\n| --- | --- | --- |")
    for duels in 10_000, 20_000, 100_000:
        times, dice = [], []
        for seed in range(3):
            started = time.process_time()
            for pair in pairs:
                duel(*pair, duels, seed)
            times.append((time.process_time() - started) / duels / len(pairs))
            dice.append(times[-1] / seconds_a_die())
        print(
            f"| {duels:,} | {1e-6 / statistics.median(times):.1f} million | {statistics.median(dice):.0f} |"
        )
    print("\n| command | seconds |\n| --- | --- |")
    for command in COMMANDS:
        started = time.perf_counter()
        subprocess.run([sys.executable, MAIN, *command, *NEW], check=True, capture_output=True)
        print(f"| `{' '.join(command)}` | {time.perf_counter() - started:.1f} |")


def accuracy() -> None:
    errors = [
        abs(100 * duel(troops(row["type"]), troops(row["against"])).win_rate - float(row["percent"]))
        for row in reference("simulator-2023")
    ]
    print(f"2023: {len(errors)} pairings, mean error {statistics.mean(errors):.2f}, worst {max(errors):.1f}")
    ours, theirs = {}, {}
    for row in reference("published-2011"):
        budget = tuple(map(int, row["budget"].split("-")))
        pair, conditions = (row["winner"], row["loser"]), Conditions.usual(2011)._replace(budget=budget)
        percent = 100 * duel(*(troops(name, 2011) for name in pair), 100_000, conditions=conditions).win_rate
        if row["table"] != "twelve types" and set(pair) < TRINITY:
            print(f"at {row['budget']}, {' beat '.join(pair)}: {percent:.0f}, published {row['percent']}")
        elif row["table"] == "twelve types":
            ours[pair], theirs[pair] = percent, int(row["percent"])
            ours.setdefault(pair[::-1], 100 - percent)
            theirs.setdefault(pair[::-1], 100 - int(row["percent"]))
    for table, budget in TABLES:
        cells = errors_2011(table, budget, 100_000)
        steady = [error for pair, error in cells.items() if "Horse Archers" not in pair]
        print(
            f"2011 {table} at {budget}: mean error {statistics.mean(cells.values()):.1f}, "
            f"worst {max(cells.values()):.0f}; without horse archers {statistics.mean(steady):.1f}"
        )
    names = [troop.name for troop in ROSTER]
    print("\n| | " + " | ".join(map(str, range(1, 12))) + " |\n|" + " --- |" * 12)
    for place, row in enumerate(names):
        cells = [f"{ours[row, name]:.0f} ({theirs[row, name]})" for name in names[:place]] + [""] * (
            11 - place
        )
        print(f"| {place + 1} {row} | {' | '.join(cells)} |")


if __name__ == "__main__":
    for part in speed, accuracy:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
