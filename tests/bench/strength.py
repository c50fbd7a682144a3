"""How one bot scores against another with the same army, by kind of list. A draw counts half.

python -m tests.bench strength captain reckless [RULES ...] [--games 400] [--save before.json]
python -m tests.bench strength captain reckless [RULES ...] --since before.json

Games come in pairs: the same army, table and dice, with the bots changing sides. Half of the armies are
from `random-army`, and half are of one troop type.

To judge a change, `--save` a run before it, and give that to `--since` after it. The same pairs are fought
again until a sequential probability ratio test says whether it has gained. Tune with `--seed` under 100,000.
"""

import argparse
import json
import math
import time
from functools import partial
from pathlib import Path
from statistics import fmean, variance
from typing import NamedTuple

from board.bot import BOTS
from board.bot.player import fight
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.missions import PITCHED_BATTLE
from board.lab.workers import Workers
from board.table.sides import Side
from tests.bench.mirrors import KINDS, UNSEEN, kind_of, mirror

GAIN = 0.05
"""The sequential test is between no gain in the score, and this."""
ERROR = 0.05
"""The chance of each wrong verdict."""
FEWEST_PAIRS = 12


class Pair(NamedTuple):
    """Means over the two games."""

    number: int
    score: float
    at_limit: float
    turns: float
    seconds: float


def fight_pair(rules, number, bot, against, **options):
    opening, start, states = mirror(rules, number, **options).opening, time.process_time(), {}
    for side in Side:
        game = Battle(opening)
        for _ in fight(game, {side: BOTS[bot](), side.other: BOTS[against]()}):
            pass
        states[side] = game.state
    return Pair(
        number,
        fmean({side: 1, None: 0.5, side.other: 0}[state.result.winner] for side, state in states.items()),
        fmean(state.result.ended_by == "turn-limit" for state in states.values()),
        fmean(state.clock.turn for state in states.values()),
        (time.process_time() - start) / 2,
    )


def interval(values):
    """Half the width of the 95% interval of their mean."""
    return 1.96 * math.sqrt(variance(values) / len(values)) if len(values) > 1 else math.nan


def verdict(differences):
    """True once the pairs' differences show a gain, False once they show none, and None until then."""
    if len(differences) < FEWEST_PAIRS:
        return None
    spread = max(variance(differences), GAIN / len(differences))
    log_ratio = len(differences) * GAIN * (fmean(differences) - GAIN / 2) / spread
    return log_ratio > 0 if abs(log_ratio) >= math.log((1 - ERROR) / ERROR) else None


def row(rules, pairs):
    scores = [pair.score for pair in pairs]
    by_kind = ([pair.score for pair in pairs if kind_of(pair.number) == kind] for kind in KINDS)
    cells = (
        f"`{rules}`",
        2 * len(pairs),
        f"{fmean(scores):.1%} ± {interval(scores):.1%}",
        *(f"{fmean(of_kind):.0%}" if of_kind else "" for of_kind in by_kind),
        f"{fmean(pair.at_limit for pair in pairs):.1%}",
        f"{fmean(pair.turns for pair in pairs):.1f}",
        f"{fmean(pair.seconds for pair in pairs):.2f}",
    )
    return f"| {' | '.join(map(str, cells))} |"


def measure(asked, rules, before):
    """The pairs fought, and the gain on each of those that are in `before`, a score by pair number."""
    numbers = list(before) or range(asked.seed, asked.seed + asked.games // 2)
    pairs, differences = [], []
    options = dict(option.split("=") for option in asked.option) | {"mission": asked.mission}
    with Workers(asked.jobs) as workers:
        for pair in workers.map(
            partial(fight_pair, rules, bot=asked.bot, against=asked.against, **options), numbers
        ):
            pairs.append(pair)
            if before:
                differences.append(pair.score - before[pair.number])
                if verdict(differences) is not None:
                    break
    return pairs, differences


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bot", choices=BOTS)
    parser.add_argument("against", choices=BOTS)
    parser.add_argument("rules", nargs="*", default=list(REFEREES))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=UNSEEN, help="the first pair's number")
    parser.add_argument("--jobs", type=int, help="processes; one for each core unless given")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument(
        "--mission", choices=("hold-the-hill", "breakthrough", "meeting"), default=PITCHED_BATTLE
    )
    parser.add_argument("--save", type=Path, help="write each pair's score to this file")
    parser.add_argument("--since", type=Path, help="test for a gain on a saved run, with its pairs")
    asked = parser.parse_intermixed_args()
    saved, scores, findings = json.loads(asked.since.read_text("utf-8")) if asked.since else {}, {}, []
    headings = "rules", "games", "score", *KINDS, "at the turn limit", "mean turns", "CPU s a game"
    print(f"`{asked.bot}` against `{asked.against}`\n\n| {' | '.join(headings)} |")
    print("| --- " * len(headings) + "|")
    for rules in asked.rules:
        pairs, differences = measure(asked, rules, dict(saved.get(rules, ())))
        print(row(rules, pairs), flush=True)
        scores[rules] = [(pair.number, pair.score) for pair in pairs]
        if differences:
            found = {True: "a gain", False: "no gain", None: "undecided"}[verdict(differences)]
            findings.append(f"{rules}: {fmean(differences):+.1%} ± {interval(differences):.1%}, {found}")
    print("", *findings, sep="\n")
    if asked.save:
        asked.save.write_text(json.dumps(scores), "utf-8")


if __name__ == "__main__":
    main()
