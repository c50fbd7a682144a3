"""The strongest bot. It plays out whole turns, and ways of setting up, before it chooses among them."""

import numpy as np
from msgspec.structs import replace

from board.bot.doctrine import VARIATIONS, doctrine_of
from board.bot.moves.choices import Choices
from board.bot.moves.deployment import deployment
from board.bot.player import Decision
from board.bot.players.captain import SETTLED, Captain
from board.bot.scripts import Stance
from board.bot.simulator.compiled import Array
from board.bot.simulator.networks import learned, weights_in
from board.bot.simulator.rollouts import Rollouts
from board.bot.simulator.search import EFFORT, TurnSearch
from board.bot.simulator.simulation import SIDES, Simulation, simulate
from board.engine.door import rehearse
from board.engine.games import referee_of
from board.engine.phases import Phase
from board.engine.state import State, Unit

MOST_UNITS = 100
"""With more on the table, it plays nothing out."""
OPENING_TURNS = 5
"""A set-up is judged after so many."""
NEAR = 1.0
"""A move is the one that was planned if it ends within so many inches of it."""


def _plays_out(simulation: Simulation) -> bool:
    """Rollouts know nothing of objectives and castles."""
    view = simulation.view
    plain = all(map(view.army, SIDES)) and not (view.setup.objectives or view.survey.castle)
    return plain and simulation.plays_out and len(view.units) <= MOST_UNITS


class General(Captain):
    def __init__(self) -> None:
        super().__init__()
        self._planned: dict[str, Array] | None = None

    def begin(self, view: State, phase: Phase) -> None:
        super().begin(view, phase)
        self._planned = None

    def _rollouts(self, simulation: Simulation) -> Rollouts:
        """An enemy who has been standing still is expected to hold."""
        view, conduct = simulation.view, Stance.HOLD if self._patience.enemy_still else ""
        weights = self._weights if view.clock.turn else learned(view.setup.rules).weights
        return Rollouts(
            simulation, self.scratch, learned(view.setup.rules), weights, weights + weights_in(conduct)
        )

    def deploy(self, view: State) -> Decision | None:
        if not _plays_out(simulate(view)):
            return super().deploy(view)
        doctrines = (replace(doctrine_of(view.setup.rules), **changes) for changes in ({}, *VARIATIONS))
        ways = {found.order: found for doctrine in doctrines if (found := deployment(view, doctrine))}
        runs = EFFORT // (OPENING_TURNS * len(view.units) * max(1, len(ways)))
        if len(ways) < 2 or runs < 2:
            return super().deploy(view)
        return max(ways.values(), key=lambda way: self._set_up_worth(view, way, runs))

    def _set_up_worth(self, view: State, way: Decision, runs: int) -> float:
        simulation = simulate(rehearse(view, way.order) or view)
        simulation.begin_battle()
        rollouts, batch = self._rollouts(simulation), simulation.copies(1)
        batch.clocks["dice_held"] = True
        rollouts.move(batch, rollouts.weights)
        worth = float(rollouts.worths(batch, runs, OPENING_TURNS, 0).mean())
        return worth if SIDES[simulation.side] is referee_of(view).acting(view) else -worth

    def choices(self, view: State, unit: Unit) -> Choices:
        if self._planned is None:
            self._planned, simulation = {}, self.simulation(view)
            if _plays_out(simulation) and not unit.spent:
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
