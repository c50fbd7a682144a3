"""The battles that a network learns from, and what each of its moves in them turned out to be worth."""

import itertools
import random
from typing import NamedTuple

import numpy as np

from board.armies.random_army import random_army, usual_budget
from board.bot import BOTS
from board.bot.simulator.dice import MODULUS
from board.bot.simulator.networks import NO_NETWORK, Learned, forward, weights_of, worths_of
from board.bot.simulator.scratch import Scratch, log_for
from board.bot.simulator.simulation import SIDES, Simulation, simulate
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.visibility import view_of
from board.lab.trials.trial import Trial
from tests.bench.mirrors import UNSEEN, mirror

SCRIPTS = {
    "reckless": {
        "shoots": 30, "stands_to_shoot": 10, "attacks": 15, "charges": 1, "progress": 5, "target_routed": -12,
        "leaves_melee": -99, "widens": -99, "goes_round": -99,
    },
    "sentry": {"stays": 99},
}  # fmt: skip
"""The lesser bots, as nearly as plain weights can play them."""
ITSELF = "itself"
FADING = 0.7
"""What a piece's deeds count for with each turn that they come later."""
NOTED = 10
"""The moves that are noted for each choice."""
HURRY = 0.004
"""What each half of a move phase takes off a battle's worth."""
TRUST = 0.8, 0.93
"""The lambdas of generalized advantage estimation: for the moves, and for the critic."""


class Bout(NamedTuple):
    simulation: Simulation
    side: int
    """The learner's."""
    opponent: str


def bout(rules, number, opponent):
    """Half are mirrors. The rest are between two armies, whose budgets may differ."""
    assert number < UNSEEN
    dice, referee, (_, army, opening) = random.Random(number), REFEREES[rules], mirror(rules, number)
    if dice.random() < 0.5:
        other = random_army(referee, usual_budget(referee) * dice.uniform(0.8, 1.2), dice.randrange(UNSEEN))
        opening = Trial(army, other, number).opening(dice.randint(1, 4))
    game, side = Battle(opening), dice.randrange(2)
    bots = {
        each: BOTS[opponent if opponent in SCRIPTS and each is not SIDES[side] else "captain"]()
        for each in SIDES
    }
    while True:
        acting = referee.acting(game.state)
        if game.state.clock.turn and not game.state.asking:
            return Bout(simulate(game.state), side, opponent)
        game.give(bots[acting].decide(view_of(game.state, acting)).order)


class Record(NamedTuple):
    """One side's move phases in some rollouts. Each array is by phase and rollout."""

    appraisals: np.ndarray
    going: np.ndarray
    fortunes: np.ndarray
    """The share of both armies by which the dice favoured it, from each phase to the next."""
    worths: np.ndarray
    """By rollout: what the battle was worth in the end."""
    choices: list
    """For each phase: the first and the last of its entries in the log."""


class Sparring:
    def __init__(self, learner, dice, entries):
        self.learner, self.dice, self.scratch, self.log = learner, dice, Scratch(), log_for(entries, NOTED)
        self.deeds = np.zeros(entries, np.float32)
        """For each entry in the log: the credit that the piece went on to earn."""
        self.players = {
            name: Learned(NO_NETWORK, weights_of(named), NO_NETWORK) for name, named in SCRIPTS.items()
        }
        self.players[ITSELF] = learner

    def fight(self, bout, games, exploring=True):
        """The records of the sides that it played, and the clocks at the end."""
        simulation, batch, dice = bout.simulation, bout.simulation.copies(games), self.dice
        clocks, pieces = batch.clocks, batch.pieces
        pieces["luck"] = dice.integers(1, MODULUS, pieces.shape)
        leaders = (
            itertools.repeat(1 - bout.side)
            if bout.opponent in SCRIPTS
            else iter(lambda: int(dice.integers(2)), 2)
        )
        phases = {side: [] for side in (0, 1) if side == bout.side or bout.opponent == ITSELF}
        credits = {side: [] for side in phases}
        for side in simulation.moves_to_make(batch, leaders):
            if clocks["over"].all():
                break
            learning = side in phases and exploring
            player = self.learner if side in phases else self.players[bout.opponent]
            pieces["whim"] = dice.integers(1, MODULUS, pieces.shape) * learning
            entries = self.log.length[0]
            if learning:
                before = (
                    self.scratch.appraisals(simulation, batch, side),
                    ~clocks["over"],
                    clocks["fortune"].copy(),
                )
                credits[side].append(pieces["credit"].copy())
            self.scratch.move(
                simulation, batch, side, player.network, player.weights, log=self.log if learning else None
            )
            if learning:
                after = (
                    self.scratch.appraisals(simulation, batch, side, moved=True),
                    before[1],
                    clocks["fortune"].copy(),
                )
                phases[side] += (*before, (entries, self.log.length[0])), (*after, (0, 0))
        for side, found in phases.items():
            self._note_deeds(
                [*credits[side], pieces["credit"]],
                [phase[-1] for phase in found[::2]],
                pieces["price"] * simulation.batch.pieces["figures"],
            )
        return [
            self._record(batch, simulation, side, found) for side, found in phases.items() if found
        ], clocks

    def _note_deeds(self, credits, choices, worths):
        later = 0
        for earned, entries in reversed(list(zip(np.diff(credits, axis=0), choices, strict=True))):
            later = earned + FADING * later
            self.deeds[slice(*entries)] = (later / worths.mean())[tuple(self.log.choosers[slice(*entries)].T)]

    def _record(self, batch, simulation, side, phases):
        appraisals, going, fortunes, choices = zip(*phases, strict=True)
        clocks, sign, worths = batch.clocks, 1 - 2 * side, worths_of(simulation, batch, side)
        whole = clocks["whole"].mean(axis=1)
        luck = sign * np.diff([*fortunes, clocks["fortune"]], axis=0) / whole
        return Record(np.array(appraisals), np.array(going), luck, worths, choices)

    def advantages(self, records):
        """The advantage of each entry in the log; and the critic's inputs and targets.

        The part of each surprise that the dice's known luck explains is taken out.
        """
        values = [forward(self.learner.critic, record.appraisals) for record in records]
        surprises, causes = [], []
        for record, value in zip(records, values, strict=True):
            next_value = np.where(record.going[1:], value[1:], record.worths)
            surprises.append((np.vstack([next_value, record.worths]) - HURRY - value) * record.going)
            even = np.maximum(0, 1 - value**2)
            causes.append(
                np.stack([record.fortunes, record.fortunes * even], axis=-1) * record.going[..., None]
            )
        slopes = np.linalg.lstsq(
            np.vstack([cause.reshape(-1, 2) for cause in causes]),
            np.concatenate([each.ravel() for each in surprises]),
        )[0]
        advantages, targets = np.zeros(self.log.length[0], np.float32), []
        for record, value, surprise, cause in zip(records, values, surprises, causes, strict=True):
            gains, surprise = (
                np.zeros((len(value) + 1, len(TRUST), value.shape[1])),
                surprise - cause @ slopes,
            )
            for phase in reversed(range(len(value))):
                gains[phase] = surprise[phase] + np.array(TRUST)[:, None] * gains[phase + 1]
                entries = slice(*record.choices[phase])
                advantages[entries] = gains[phase, 0, self.log.choosers[entries, 0]]
            targets.append((value + gains[:-1, 1])[record.going])
        inputs = np.vstack([record.appraisals[record.going] for record in records])
        return advantages, inputs, np.concatenate(targets).astype(np.float32)
