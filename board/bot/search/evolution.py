"""Searching over whole turns: plans are bred from each unit's few best options, and tried in rollouts.

A plan is an option for each unit, and the conduct in which the army then plays on. Each generation holds
many mutations of the best plan so far, so that one rollout tells something of every unit's option at once.
Whole plans are then raced, since units that gain by acting together can each lose by acting alone.
"""

from collections.abc import Sequence
from itertools import accumulate, combinations

import numpy as np

from board.bot.model.rollout.arrays import Array, floats
from board.bot.model.rollout.run import Conduct, Plans, Rollout
from board.bot.moves.options import MoveOption

ROLLOUTS = 600
"""In one generation of a small battle."""
CROWD = 60
"""With more pairs of enemies than this there are fewer, but never under half."""
SURVIVORS = 99, 6, 3
"""The options of each unit that are still tried in each generation."""
MUTATION = 0.5
"""The chance that a unit departs from the best plan so far."""
RUN = 24
"""So many mutations meet the same luck."""
FINALISTS = 16, 4
FORGETTING = 0.6
"""What a generation's results count for in the next, whose plans are different."""
DOUBT = 8.0
"""An option is taken to be no better than usual, as if so many rollouts had shown it."""
NEIGHBOURS, DISTANT = 7, 0.3
"""A unit answers for the losses of so many units of each side, the nearest, and for a share of the rest."""
OVERLAP = 0.05
"""Two options clash if they would end with the units overlapping by so many inches."""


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
        self._size = round(ROLLOUTS * min(1.0, max(0.5, (CROWD / pairs) ** 0.5)))
        self._random = np.random.default_rng(rollout.view.clock.turn)

    def ranked(self, scripts: Sequence[Sequence[int]]) -> list[list[int]]:
        """Each unit's options, beginning with that of the best plan found from some first ones.

        Here, as in `scripts`, a unit's options are numbered from 0.
        """
        units = len(self.starts) - 2
        plans = [np.array([*script, Conduct.ADVANCE]) + self.starts[:-1] for script in scripts]
        plans = self._race([*plans, *self._assaults(plans[0])], 3)
        plan, tried = plans[0], list[tuple[Array, Array]]()
        for survivors in SURVIVORS:
            mutants = self._mutants(plan, survivors)
            lost = self._losses(mutants, mutants.shape[1] // RUN)
            tried.append((mutants, np.einsum("uv,vk->uk", self._credit * self._signs, lost)))
            self.scores = self._effects(tried) + self.priors
            plan = self._greedy()
            plans.insert(0, plan)
        plans += [*self._assaults(plan), *self._runners_up(plan)]
        for entrants, winners in zip(FINALISTS, (*FINALISTS[1:], 1), strict=True):
            plans = self._race(self._distinct(plans)[:entrants], winners)
        orders = ([plans[0][unit], *self._ranked(unit)] for unit in range(units))
        return [
            [int(number - start) for number in order]
            for order, start in zip(orders, self.starts, strict=False)
        ]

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

    def _race(self, plans: Sequence[Array], winners: int) -> list[Array]:
        """The best of some plans, each of which meets all the same luck."""
        plans = self._distinct(plans)
        if len(plans) == 1:
            return plans
        entrants, runs = np.array(plans).T, max(2, self._size // len(plans))
        gains = np.einsum("v,vk->k", self._signs, self._losses(np.tile(entrants, runs), runs))
        scores = gains.reshape(runs, -1).mean(axis=0) + self.priors[entrants].sum(axis=0)
        return [plans[place] for place in np.argsort(-scores, kind="stable")[:winners]]

    def _ranked(self, unit: int) -> Array:
        numbers = np.arange(self.starts[unit], self.starts[unit + 1])
        return numbers[np.argsort(-self.scores[numbers], kind="stable")]

    def _mutants(self, plan: Array, survivors: int) -> Array:
        count = self._size // RUN * RUN
        mutants = np.repeat(plan[:, None], count, axis=1)
        for unit, row in enumerate(mutants):
            others = self._ranked(unit)[:survivors]
            changed = self._random.permutation(count)[: round(count * MUTATION)]
            row[changed] = np.resize(others, len(changed))
        return self._mended(mutants)

    def _effects(self, tried: Sequence[tuple[Array, Array]]) -> Array:
        """What each option adds, once the luck of its run and the other units' options are allowed for."""
        plans, gains = (np.concatenate(parts, axis=1) for parts in zip(*tried, strict=True))
        weights = np.repeat(FORGETTING ** np.arange(len(tried))[::-1], plans.shape[1] // len(tried))
        counts = np.bincount(plans.ravel(), np.tile(weights, len(plans)), len(self.priors)) + DOUBT
        shared = np.ones((len(plans), len(plans)), dtype=np.float32)
        shared[:, :-1] = self._credit[:, : len(plans) - 1]
        effects = np.zeros(len(self.priors), dtype=np.float32)
        for _ in range(4):
            left = (gains - np.einsum("uv,vk->uk", shared, effects.take(plans))).reshape(len(plans), -1, RUN)
            left = (left - left.mean(axis=2, keepdims=True)).reshape(plans.shape) * weights
            effects += (np.bincount(plans.ravel(), left.ravel(), len(effects)) - DOUBT * effects) / counts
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
            *[enemy for enemy in self.rollout.rows.pieces if enemy in shared][: FINALISTS[0] // 3],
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
