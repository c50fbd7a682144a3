"""The strongest bot. It plays out whole turns, and ways of setting up, before it chooses among them."""

import numpy as np

from board.bot.moves.choices import Choices
from board.bot.moves.deployment import Deployment
from board.bot.player import Decision
from board.bot.players.captain import SETTLED, Captain
from board.bot.scripts import Stance
from board.bot.simulator.compiled import Array
from board.bot.simulator.networks import Player, learned, weights_in
from board.bot.simulator.rollouts import Rollouts
from board.bot.simulator.search import EFFORT, TurnSearch
from board.bot.simulator.simulation import SetUpEffort, Simulation
from board.engine.phases import Phase
from board.engine.state import State, Unit

LINE_UPS, FINALISTS, OPENING_TURNS = (60, 30, 30), 20, 2
"""As in `SetUpEffort`."""
NEAR = 1.0
"""A move is the one that was planned if it ends within so many inches of it."""


class General(Captain):
    def __init__(self) -> None:
        super().__init__()
        self._planned: dict[str, Array] | None = None

    def begin(self, view: State, phase: Phase) -> None:
        super().begin(view, phase)
        self._planned = None

    def _rollouts(self, simulation: Simulation) -> Rollouts:
        """An enemy who has been standing still is expected to hold."""
        found, conduct = (
            learned(simulation.view.setup.rules),
            Stance.HOLD if self._patience.enemy_still else "",
        )
        own, enemy = (Player(found.network, self._weights + weights_in(name)) for name in ("", conduct))
        return Rollouts(simulation, self.scratch, found.critic, simulation.side, own, enemy)

    def deploy(self, deployment: Deployment) -> Decision | None:
        """Against a captain."""
        runs = max(1, EFFORT // (OPENING_TURNS * len(deployment.view.units) * FINALISTS))
        effort = SetUpEffort(LINE_UPS, FINALISTS, runs, OPENING_TURNS)
        return deployment.best(effort, learned(deployment.view.setup.rules).player)

    def choices(self, view: State, unit: Unit) -> Choices:
        if self._planned is None:
            self._planned, simulation = {}, self.simulation(view)
            if simulation.is_plain and not unit.spent:
                moves = TurnSearch(self._rollouts(simulation)).best().moves
                self._planned = dict(zip(simulation.names, moves, strict=True))
        choices = super().choices(view, unit)
        if (planned := self._planned.pop(unit.id, None)) is not None:
            rows = choices.rows
            off = sum(np.abs(rows[name] - planned[name]) for name in ("x", "y", "fx", "fy", "half"))
            off += NEAR * (rows["target"] != planned["target"])
            if off.min() < NEAR:
                choices.scores[off.argmin()] += SETTLED
        return choices
