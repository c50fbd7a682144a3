"""The battles that the networks learn from."""

import itertools
import math
import random
from typing import NamedTuple

import numpy as np

from board.armies.random_army import random_army, usual_budget
from board.bot import BOTS
from board.bot.simulator.critic import Appraisal
from board.bot.simulator.dice import MODULUS
from board.bot.simulator.line_ups import LineUps
from board.bot.simulator.networks import RUSHER, STANDER, worths_of
from board.bot.simulator.records import NOBODY, RolloutBatch
from board.bot.simulator.scratch import Scratch, log_for
from board.bot.simulator.simulation import Simulation, simulate
from board.engine.battle import Battle
from board.engine.games import REFEREES
from board.engine.visibility import view_of
from board.lab.trials.trial import Trial
from tests.bench.mirrors import ONE_TYPE, UNSEEN, mirror, one_type_army

IMITATIONS = {player.conduct: player for player in (RUSHER, STANDER)}
ITSELF = "itself"
FIRST = 0.15
"""How often the learner moves before an imitation, where the sides dice for it."""
LINE_UPS = 5
"""The learner sets up in the best of so many ways."""
TWICE = 0.3
"""The share of its turns that the learner makes twice over, and notes."""
NOTED = 8
"""The moves that are noted for each choice."""


def opening(rules, number):
    """Half are mirrors. The rest are between two armies, mixed or of one type, whose budgets may differ."""
    assert number < UNSEEN
    dice, referee, (_, army, state) = random.Random(number), REFEREES[rules], mirror(rules, number)
    if dice.random() < 1 / 2:
        other = random_army(referee, usual_budget(referee) * dice.uniform(0.8, 1.2), dice.randrange(UNSEEN))
        if dice.random() < 1 / 2:
            other = one_type_army(referee, dice.choice(list(ONE_TYPE.values())), dice.randrange(UNSEEN))
        state = Trial(army, other, number).opening(dice.randint(1, 4))
    game, bot = Battle(state), BOTS["sentry"]()
    while not game.state.clock.turn or game.state.asking:
        game.give(bot.decide(view_of(game.state, referee.acting(game.state))).order)
    return simulate(game.state)


class Bout(NamedTuple):
    simulation: Simulation
    side: int
    """The learner's."""
    opponent: str

    @property
    def learners(self):
        return (0, 1) if self.opponent == ITSELF else (self.side,)


class Glimpse(NamedTuple):
    """All of a bout's games at one moment."""

    appraisal: Appraisal
    going: np.ndarray
    fortunes: np.ndarray
    credits: np.ndarray
    """By game and piece. These two are shares of an army."""


class Record(NamedTuple):
    bout: Bout
    glimpses: list[Glimpse]
    """Before and after each of the learner's moves, and at the end."""
    worths: np.ndarray
    """By game and side: what it was worth in the end."""
    clocks: np.ndarray

    @property
    def scores(self):
        return np.where(self.clocks["winner"] == NOBODY, 0.5, self.clocks["winner"] == self.bout.side)

    @property
    def at_limit(self):
        return self.clocks["turn"] > self.bout.simulation.view.setup.turn_limit


class Sparring:
    def __init__(self, learner, dice, entries):
        self.learner, self.dice, self.scratch, self.log = learner, dice, Scratch(), log_for(entries, NOTED)
        self.advantages, self.shares = np.zeros((2, entries), np.float32)
        """For each entry in the log: by how much its turn beat the other, and the piece's share."""

    def appraisal(self, bout, batch, side, move_made=False):
        found = self.scratch.appraisal(bout.simulation, batch, side, move_made)
        if bout.opponent in IMITATIONS:
            found.suppose(1 - bout.side, bout.opponent)
        return found

    def set_up(self, bout, games):
        simulation = bout.simulation
        batch = simulation.copies(games)
        for side in (side for side in (simulation.side, 1 - simulation.side) if side in bout.learners):
            line_ups, tried = LineUps(simulation, side), simulation.copies(games * LINE_UPS)
            tried.pieces[:] = batch.pieces.repeat(LINE_UPS, axis=0)
            line_ups.set_up(tried, line_ups.at_random(games * LINE_UPS, self.dice))
            worths = self.learner.critic.worths(self.appraisal(bout, tried, simulation.side), side)
            batch.pieces[:] = tried.pieces[
                worths.reshape(games, -1).argmax(axis=1) + LINE_UPS * np.arange(games)
            ]
        return batch

    def _glimpse(self, bout, batch, side, move_made=False):
        clocks, whole = batch.clocks, batch.clocks["whole"][0].mean()
        appraisal = self.appraisal(bout, batch, side, move_made)
        fortunes, credits = clocks["fortune"] / whole, batch.pieces["credit"] / whole
        return Glimpse(appraisal, ~clocks["over"], fortunes, credits)

    def _move(self, bout, batch, side, log=None):
        """Returns a glimpse of the table after it."""
        batch.pieces["whim"] = self.dice.integers(1, MODULUS, batch.pieces.shape)
        self.scratch.move(bout.simulation, batch, side, self.learner.player, log=log)
        return self._glimpse(bout, batch, side, move_made=True)

    def _move_twice(self, bout, batch, side, shares):
        """The move is also made on a copy, with other whims, and the critic says which was the better.

        That leaves out all the luck of the battle, which is many times what one move is worth.
        """
        log, glimpses, entries = self.log, [], []
        for table in RolloutBatch(*(array.copy() for array in batch)), batch:
            start = log.length[0]
            glimpses.append(self._move(bout, table, side, log))
            entries.append(slice(start, log.length[0]))
        rival, own = (self.learner.critic.worths(glimpse.appraisal, side) for glimpse in glimpses)
        for made, leads in zip(entries, (rival - own, own - rival), strict=True):
            games, pieces = log.choosers[made].T
            self.advantages[made], self.shares[made] = leads[games], shares[games, pieces]
        return glimpses[-1]

    def fight(self, bout, games, phases=math.inf):
        """Games that are not over after so many move phases are left unfinished."""
        simulation, batch, dice = bout.simulation, self.set_up(bout, games), self.dice
        batch.pieces["luck"] = dice.integers(1, MODULUS, batch.pieces.shape)
        first = 0.5 if bout.opponent == ITSELF else FIRST
        leaders = (bout.side if dice.random() < first else 1 - bout.side for _ in itertools.count())
        glimpses = [] if simulation.side in bout.learners else [self._glimpse(bout, batch, simulation.side)]
        for phase, side in enumerate(simulation.moves_to_make(batch, leaders)):
            if phase == phases or batch.clocks["over"].all():
                break
            if side not in bout.learners:
                self.scratch.move(simulation, batch, side, IMITATIONS[bout.opponent])
                continue
            before = self._glimpse(bout, batch, side)
            if dice.random() < TWICE:
                glimpses += before, self._move_twice(bout, batch, side, before.appraisal.shares)
            else:
                glimpses += before, self._move(bout, batch, side)
        worths = np.stack([worths_of(simulation, batch, side) for side in (0, 1)], axis=-1)
        return Record(bout, [*glimpses, self._glimpse(bout, batch, side)], worths, batch.clocks)
