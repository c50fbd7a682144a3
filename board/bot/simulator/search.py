"""The general's search over whole turns: plans for the army are bred, and raced in rollouts.

A plan is a script, and for each piece a *whim*, which picks one of its good moves. Since each piece then
chooses in its turn, every plan hangs together, whatever is changed in it.
"""

from typing import NamedTuple

import numpy as np

from board.bot.scripts import PLANS
from board.bot.simulator.compiled import Array, blank
from board.bot.simulator.dice import MODULUS
from board.bot.simulator.networks import weights_in
from board.bot.simulator.records import Candidate, RolloutBatch
from board.bot.simulator.rollouts import Rollouts

TURNS = 1
"""The turns that are played after the plan's own and the enemy's reply."""
EFFORT = 16_000
"""About so many choices of a move are made in one search."""
GENERATIONS = (24, 24, 0.3), (12, 6, 0.25), (8, 4, 0.2), (0, 4, 0.25)
"""For each: the plans that are bred, the old ones that are raced again, and its share of the effort."""
PARENTS = 3
MUTATION, FEWEST = 0.25, 1.5
"""The share of the pieces in which a plan differs from its parent, and the fewest on average."""
BOLDNESS = 0.15
"""What scores are multiplied by before a whim picks among them."""
DOUBT, FAITH = 8, 0.005
"""A plan is taken to be no better than the first, as if so many runs had shown it; and then so much worse."""


class Plan(NamedTuple):
    script: str
    whims: Array
    moves: Array
    """By piece."""
    table: RolloutBatch
    """Once they are made."""
    leads: list[float]
    """By run, how much better it has done than the first plan."""


def _are_alike(moves: Array, others: Array) -> bool:
    off = sum(np.abs(moves[name] - others[name]) for name in ("x", "y", "fx", "fy"))
    return bool(np.max(off) < 0.5 and (moves["target"] == others["target"]).all())


class TurnSearch:
    def __init__(self, rollouts: Rollouts) -> None:
        self.rollouts, simulation = rollouts, rollouts.simulation
        pieces = simulation.pieces
        free = pieces["present"] & (pieces["side"] == simulation.side) & ~(pieces["moved"] | pieces["routed"])
        self._mutation = max(MUTATION, FEWEST / max(1, free.sum()))
        self._runs = EFFORT / ((TURNS + 1) * pieces["present"].sum())
        self._dice = np.random.default_rng(simulation.batch.clocks["turn"][0])
        self.plans: list[Plan] = []
        """The first is the network's own."""

    def best(self) -> Plan:
        plain = np.zeros(len(self.rollouts.simulation.pieces), dtype=int)
        self._add([(script, plain) for script in ("", *PLANS)])
        for number, (bred, kept, share) in enumerate(GENERATIONS):
            ranked = self._ranked()
            parents = ranked[:PARENTS] or self.plans[:1]
            self._add([self._child(parents, child) for child in range(bred)])
            entrants = [
                plan
                for plan in (*ranked[:kept], *(new for new in self.plans if not new.leads))
                if plan is not self.plans[0]
            ]
            if entrants:
                self._race([self.plans[0], *entrants], share, number)
        return next(iter(self._ranked()), self.plans[0])

    def _child(self, parents: list[Plan], number: int) -> tuple[str, Array]:
        """Every third takes some whims from another parent, and the rest take new ones."""
        parent, count = parents[number % len(parents)], len(parents[0].whims)
        if number % 3 == 0 and len(parents) > 1:
            other = parents[1 + number // 3 % (len(parents) - 1)]
            return parent.script, np.where(
                other.whims == 0,
                parent.whims,
                np.where((parent.whims == 0) | (self._dice.random(count) < 0.5), other.whims, parent.whims),
            )
        changed = self._dice.random(count) < self._mutation
        return parent.script, np.where(changed, self._dice.integers(1, MODULUS, count), parent.whims)

    def _add(self, genes: list[tuple[str, Array]]) -> None:
        """Makes each plan's moves, and keeps those that differ from all before."""
        if not genes:
            return
        batch = self.rollouts.simulation.copies(len(genes))
        batch.pieces["whim"], batch.clocks["dice_held"] = [whims for _, whims in genes], True
        made = blank(Candidate, *batch.pieces.shape)
        rollouts = self.rollouts
        weights = rollouts.own.weights + np.array([weights_in(script) for script, _ in genes])
        bold = rollouts.own._replace(weights=weights).scaled(BOLDNESS)
        rollouts.scratch.move(rollouts.simulation, batch, rollouts.side, bold, made)
        for number, (script, whims) in enumerate(genes):
            if not any(_are_alike(made[number], plan.moves) for plan in self.plans):
                table = RolloutBatch(*(array[number : number + 1] for array in batch))
                self.plans.append(Plan(script, whims, made[number], table, []))

    def _race(self, entrants: list[Plan], share: float, seed: int) -> None:
        parts = zip(*(plan.table for plan in entrants), strict=True)
        batch = RolloutBatch(*(np.concatenate(arrays, dtype=arrays[0].dtype) for arrays in parts))
        worths = self.rollouts.worths(batch, max(2, round(share * self._runs / len(entrants))), TURNS, seed)
        for plan, leads in zip(entrants, worths - worths[0], strict=True):
            plan.leads.extend(leads.tolist())

    def _ranked(self) -> list[Plan]:
        """Those that have been raced, the best first."""
        return sorted(
            (plan for plan in self.plans if plan.leads),
            key=lambda plan: (
                FAITH * (plan is not self.plans[0]) - sum(plan.leads) / (len(plan.leads) + DOUBT)
            ),
        )
