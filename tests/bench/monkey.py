"""A long run of the monkey that clicks, drags, types and resizes on every screen.

python -m tests.bench monkey [--seeds 1 20] [--steps 250] [START...]
"""

import argparse
import os
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import chdir
from pathlib import Path

from tests.view.monkey import STARTS, Monkey


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("starts", nargs="*", default=list(STARTS))
    parser.add_argument("--seeds", type=int, nargs=2, default=(1, 20), help="the first and the last")
    parser.add_argument("--steps", type=int, default=250)
    asked = parser.parse_args()
    seen, faults = Counter(), 0
    for seed in range(asked.seeds[0], asked.seeds[1] + 1):
        for start in asked.starts:
            with tempfile.TemporaryDirectory(dir=Path.cwd()) as os.environ["SANDTABLE_HOME"]:
                monkey = Monkey(start, seed)
                try:
                    fault = "\n".join(monkey.play(asked.steps))
                except Exception:
                    fault = traceback.format_exc(limit=-5)
            if fault:
                print(f"{start}, seed {seed}:\n{fault}", flush=True)
            seen, faults = seen + monkey.seen, faults + bool(fault)
    print(
        f"{seen.total()} steps, {faults} faults. Screens:", *(f"{name} {n}" for name, n in seen.most_common())
    )
    return bool(faults)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):  # where its file pickers will open
        faulty = main()
    sys.exit(faulty)
