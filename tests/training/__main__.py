"""Trains a game's networks in the simulator, by reinforcement learning, and writes them to `board/bot/networks`.

python -m tests.training book-of-war [--seconds 600] [--afresh]

The captain spars with itself and with the lesser bots, on armies that `tests.bench strength` never uses.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np

import board.bot
from board.bot.simulator.networks import FEATURES, INPUTS, Learned, forward, learned, weights_of
from board.bot.simulator.records import NOBODY
from board.engine.games import REFEREES
from tests.training.gradients import (
    Adam,
    critic_gradients,
    fresh_network,
    policy_gradients,
    scores_of,
    softmax,
)
from tests.training.sparring import ITSELF, Sparring, bout

NETWORKS = Path(board.bot.__file__).parent / "networks"
WIDTHS, CRITIC_WIDTHS = (32, 16), (64, 32)
OPPONENTS = ITSELF, "reckless", ITSELF, "reckless", "sentry", ITSELF, "reckless"
FIRST_WEIGHTS = {
    "progress": 1.5, "attacks": 1.5, "points_dealt": 5, "harm_taken": -4, "harm_before_blows": -4, "shot_points": 6,
    "morale_lead": 2, "scares": 2, "helps": 2, "chargers_gain": -3, "drawn_in": -2, "likely_fire": -1, "facing": 1.5,
    "leaves_melee": -1, "next_shot_points": 1,
}  # fmt: skip
"""Rules of thumb from which to begin."""
MANNERS = {"stays": 0.05, "progress": 0.1, "facing": 0.05, "attacks": 0.03}
"""What these add to a move's advantage, so that where nothing else tells it does not shuffle about."""
CHOICES, GAMES, STEP, PASSES = 12_000, 4, 1000, 3
"""A lesson has so many choices, from so many games of each bout. It is gone through in steps, so many times."""
SELFISH = 0.3, 0.15
RATES, EXPLORING = (2e-3, 2e-4), (0.03, 0.004)
"""At the start and at the end: the size of a step, and the worth of keeping its choices open."""


def beginner(dice):
    network = fresh_network(INPUTS, WIDTHS, dice)
    network.first[FEATURES.index("errand")] = 0  # no bout has one
    return Learned(network, weights_of(FIRST_WEIGHTS), fresh_network(2 * INPUTS + 3, CRITIC_WIDTHS, dice))


def save(learner, path):
    parts = {
        f"{name}_{part}": array
        for name in ("network", "critic")
        for part, array in getattr(learner, name)._asdict().items()
    }
    np.savez_compressed(path, weights=learner.weights, **parts)


def note(scores, bout, clocks):
    won = np.where(clocks["winner"] == NOBODY, 0.5, clocks["winner"] == bout.side)
    scores[bout.opponent].append(won.mean())
    scores["at the limit"].append((clocks["turn"] > bout.simulation.view.setup.turn_limit).mean())
    scores["turns"].append(clocks["turn"].mean())


def standardized(values):
    return np.clip((values - values.mean()) / values.std(), -5, 5)


def train(learner, bouts, seconds, path, dice):
    sparring = Sparring(learner, dice, 3 * CHOICES)
    log, policy, critic = sparring.log, Adam([*learner.network, learner.weights]), Adam(list(learner.critic))
    expectation = fresh_network(INPUTS, CRITIC_WIDTHS, dice)
    expecting = Adam(list(expectation))
    start, scores, reported, seen = time.process_time(), defaultdict(list), 0, 0
    while (done := (time.process_time() - start) / seconds) < 1:
        log.length[0], records = 0, []
        while log.length[0] < CHOICES:
            chosen = bouts[dice.integers(len(bouts))]
            found, clocks = sparring.fight(chosen, GAMES)
            records += found
            note(scores, chosen, clocks)
        advantages, inputs, targets = sparring.lessons(records)
        count, selfish = len(advantages), SELFISH[0] + (SELFISH[1] - SELFISH[0]) * done
        usual = np.einsum("cm,cmf->cf", softmax(log.scores[:count]), log.features[:count])
        usual, deeds = np.hstack([usual, log.outlooks[:count]]), sparring.deeds[:count]
        own = deeds - forward(expectation, usual)
        advantages = standardized((1 - selfish) * standardized(advantages) + selfish * standardized(own))
        advantages += (log.features[:count, 0] - usual[:, : len(FEATURES)]) @ weights_of(MANNERS)
        extra = np.nan_to_num(
            log.scores[:count]
            - scores_of(learner.network, learner.weights, log.outlooks[:count], log.features[:count])[0],
            neginf=0,
        )
        rate, exploring = (first + (last - first) * done for first, last in (RATES, EXPLORING))
        for _ in range(PASSES):
            for rows in np.array_split(dice.permutation(len(advantages)), len(advantages) // STEP):
                noted = (
                    log.outlooks[rows],
                    log.features[rows],
                    log.scores[rows],
                    advantages[rows],
                    extra[rows],
                )
                expecting.descend(critic_gradients(expectation, usual[rows], deeds[rows]), rate)
                policy.descend(
                    policy_gradients(learner.network, learner.weights, *noted, exploring),
                    rate * (seen > 3 * CHOICES),
                )
            for rows in np.array_split(dice.permutation(len(targets)), 12):
                critic.descend(critic_gradients(learner.critic, inputs[rows], targets[rows]), rate / 2)
        seen += len(advantages)
        scores["sureness"].append(softmax(log.scores[: len(advantages)]).max(axis=1).mean())
        if int(8 * done) > reported:
            reported = int(8 * done)
            print(
                f"{seen:,} choices:",
                ", ".join(f"{name} {fmean(found):.2f}" for name, found in sorted(scores.items())),
                flush=True,
            )
            scores.clear()
            save(learner, path)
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
