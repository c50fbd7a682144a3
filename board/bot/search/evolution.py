"""Searching over whole turns: plans are bred from each unit's few best options, and tried in rollouts.

A plan is an option for each unit, and the conduct in which the army then plays on. Each generation holds
many mutations of the best plan so far, so that one rollout tells something of every unit's option at once.
Whole plans are then raced, since units that gain by acting together can each lose by acting alone.
"""

from collections.abc import Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

import numpy as np

from board.bot.model.rollout.arrays import Array, floats
from board.bot.model.rollout.run import Conduct, Plans, Rollout
from board.bot.moves.options import MoveOption

RUNS = 24, 16
"""The runs of luck in each generation."""
SURVIVORS = 99, 4
"""The options of each unit that are still tried in each."""
FINALISTS, FINAL_RUNS = 10, 64
CROWD = 100
"""With more pairs of enemies than this, there are only half as many runs."""
MUTATION = 0.7
"""The chance that a unit departs from the best plan so far."""
RUN = 20
"""So many mutations meet the same luck."""
QUIET = 0.01
"""The search stops if less than this share of the armies is lost in its first rollouts."""
FORGETTING = 0.6
"""What a generation's results count for in the next, whose plans are different."""
DOUBT = 20.0
"""An option is taken to be worth its prior, as if so many rollouts had shown it."""
UNSEEN = 1.0
"""The share of its prior that is for what rollouts leave out: later turns, objectives and magic."""
NEIGHBOURS, DISTANT = 7, 0.3
"""A unit answers for the losses of so many units of each side, the nearest, and for a share of the rest."""
OVERLAP = 0.05
"""Two options clash if they would end with the units overlapping by so many inches."""


class Generation(NamedTuple):
    plans: Array
    gains: Array
    """By unit and rollout, the points gained in the fighting that it answers for."""


class TurnSearch:
    """Options are numbered through all the units, and then come the conducts."""

    def __init__(
        self, rollout: Rollout, options: Sequence[Sequence[MoveOption]], priors: Sequence[float], zeal: float
    ) -> None:
        """Each unit's first option is to stand. `priors` are the points that each option starts with."""
        self.rollout, self.options = rollout, [option for own in options for option in own]
        self.starts = np.array([0, *accumulate(map(len, options)), len(self.options) + len(Conduct)])
        """The number of each unit's first option."""
        self.priors = floats([*priors, *[0] * len(Conduct)])
        self.scores = self.priors.copy()
        """What each option has been found to be worth."""
        rows = rollout.rows
        self._signs = floats([-1 if row < rows.own.stop else zeal for row in range(rows.count)])
        self._credit, self._clashes = self._credits(), self._clashing()
        pairs = rows.own.stop * (rows.count - rows.own.stop)
        self._thinning = 2 if pairs > CROWD else 1
        self._random = np.random.default_rng(rollout.view.clock.turn)

    def ranked(self, first: Sequence[int]) -> list[list[int]]:
        """Each unit's options, beginning with that of the best plan that is bred from a first one.

        Here a unit's options are numbered from 0.
        """
        plan = self._bred(np.array([*first, Conduct.ADVANCE]) + self.starts[:-1])
        return [
            [int(number - self.starts[unit]) for number in (plan[unit], *self._ranked(unit))]
            for unit in range(len(first))
        ]

    def _bred(self, first: Array) -> Array:
        plans, tried = [first], list[Generation]()
        parents = [first, first, *self._assaults(first)[:1]]
        for runs, survivors in zip(RUNS, SURVIVORS, strict=True):
            mutants = self._mutants(parents, runs // self._thinning, survivors)
            lost = self._losses(mutants, runs // self._thinning)
            if not tried and lost.sum(axis=0).mean() < QUIET * self.rollout.rows.worth.sum():
                return first
            tried.append(Generation(mutants, np.einsum("uv,vk->uk", self._credit * self._signs, lost)))
            self.scores = self._effects(tried) + UNSEEN * self.priors
            parents = [self._greedy()]
            plans.insert(0, parents[0])
        return self._winner([*plans, *self._assaults(plans[0]), *self._runners_up(plans[0])])

    def _credits(self) -> Array:
        """By unit, and last for the army's conduct: how far it answers for each unit's losses."""
        rows = self.rollout.rows
        credit = np.full((rows.own.stop + 1, rows.count), DISTANT, dtype=np.float32)
        for row, piece in enumerate(rows.pieces[rows.own]):
            apart = np.array([piece.apart(other) for other in rows.pieces])
            for side in rows.own, rows.enemy:
                credit[row, apart[side].argsort()[:NEIGHBOURS] + side.start] = 1
        credit[-1] = 1
        return credit

    def _clashing(self) -> Array:
        clashes = np.zeros((len(self.priors), len(self.priors)), dtype=bool)
        places = [option.place for option in self.options]
        x, y, size = floats(
            [(place.cx, place.cy, np.hypot(place.half, place.depth / 2)) for place in places]
        ).T
        for one, other in np.argwhere(
            np.triu(np.hypot(x - x[:, None], y - y[:, None]) < size + size[:, None])
        ).tolist():
            clashes[one, other] = (
                places[one].id != places[other].id and places[one].clear_of(places[other]) < -OVERLAP
            )
        return clashes

    def _mended(self, plans: Array) -> Array:
        """A unit whose place an earlier one has taken stands still."""
        for unit in range(1, len(plans) - 1):
            plans[unit, self._clashes[plans[:unit], plans[unit]].any(axis=0)] = self.starts[unit]
        return plans

    def _losses(self, plans: Array, runs: int) -> Array:
        seed = int(self._random.integers(1 << 30))
        return self.rollout.losses(Plans(plans[:-1], plans[-1] - self.starts[-2], runs, seed))

    def _distinct(self, plans: Sequence[Array]) -> list[Array]:
        mended = self._mended(np.array(plans).T).T
        return list({plan.tobytes(): plan for plan in mended}.values())

    def _winner(self, plans: Sequence[Array]) -> Array:
        """The best of the first few plans, each of which meets all the same luck."""
        plans, runs = self._distinct(plans)[:FINALISTS], FINAL_RUNS // self._thinning
        entrants = np.array(plans).T
        gains = np.einsum("v,vk->k", self._signs, self._losses(np.tile(entrants, runs), runs))
        expected, unseen = self.scores[entrants].sum(axis=0), UNSEEN * self.priors[entrants].sum(axis=0)
        scores = (gains.reshape(runs, -1).sum(axis=0) + runs * unseen + DOUBT * expected) / (runs + DOUBT)
        return plans[int(scores.argmax())]

    def _ranked(self, unit: int) -> Array:
        numbers = np.arange(self.starts[unit], self.starts[unit + 1])
        return numbers[np.argsort(-self.scores[numbers], kind="stable")]

    def _mutants(self, parents: Sequence[Array], runs: int, survivors: int) -> Array:
        count = runs * RUN
        mutants = np.array(parents).T.take(np.arange(count) % len(parents), axis=1)
        for unit, row in enumerate(mutants):
            others = self._ranked(unit)[:survivors]
            changed = self._random.permutation(count)[: round(count * MUTATION)]
            row[changed] = np.resize(others, len(changed))
        return self._mended(mutants)

    def _effects(self, tried: Sequence[Generation]) -> Array:
        """What each option adds, once the luck of its run and the other units' options are allowed for."""
        plans, gains = (np.concatenate(parts, axis=1) for parts in zip(*tried, strict=True))
        weights = np.repeat(
            FORGETTING ** np.arange(len(tried))[::-1], [each.plans.shape[1] for each in tried]
        )
        counts = np.bincount(plans.ravel(), np.tile(weights, len(plans)), len(self.priors)) + DOUBT
        shared = np.ones((len(plans), len(plans)), dtype=np.float32)
        shared[:, :-1] = self._credit[:, : len(plans) - 1]
        effects = self.priors.copy()
        for _ in range(4):
            left = (gains - np.einsum("uv,vk->uk", shared, effects.take(plans))).reshape(len(plans), -1, RUN)
            left = (left - left.mean(axis=2, keepdims=True)).reshape(plans.shape) * weights
            effects += (
                np.bincount(plans.ravel(), left.ravel(), len(effects)) + DOUBT * (self.priors - effects)
            ) / counts
        return effects

    def _greedy(self) -> Array:
        """Each unit's best option that clashes with none before it."""
        plan: list[int] = []
        for unit in range(len(self.starts) - 1):
            clear = (number for number in self._ranked(unit) if not self._clashes[plan, number].any())
            plan.append(next(clear, self.starts[unit]))
        return np.array(plan)

    def _assaults(self, plan: Array) -> list[Array]:
        """The plan with every unit attacking that can, and with all that can setting on each enemy."""
        attacks = [
            [number for number in self._ranked(unit) if self.options[number].target]
            for unit in range(len(plan) - 1)
        ]
        targets = [{self.options[number].target for number in own} for own in attacks]
        shared = {target for one, other in combinations(targets, 2) for target in one & other}
        found = []
        for target in (
            None,
            *[enemy for enemy in self.rollout.rows.pieces if enemy in shared][: FINALISTS // 3],
        ):
            assault = plan.copy()
            for unit, own in enumerate(attacks):
                fitting = (number for number in own if target in (None, self.options[number].target))
                clear = (number for number in fitting if not self._clashes[assault[:unit], number].any())
                assault[unit] = next(clear, assault[unit])
            found.append(assault)
        return found

    def _runners_up(self, plan: Array) -> list[Array]:
        """The plan with one unit's option changed for another that is nearly as good, the closest first."""
        changes = [
            (self.scores[plan[unit]] - self.scores[number], unit, number)
            for unit in range(len(plan) - 1)
            for number in self._ranked(unit)[:3]
            if number != plan[unit]
        ]
        return [np.where(np.arange(len(plan)) == unit, number, plan) for _, unit, number in sorted(changes)]
