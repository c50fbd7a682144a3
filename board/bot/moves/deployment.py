"""Setting up: line-ups are bred by the critic's opinion of them, and the best are tried in rollouts."""

import numpy as np

from board.bot.player import Decision
from board.bot.simulator.compiled import Array
from board.bot.simulator.line_ups import LineUps
from board.bot.simulator.networks import Player, learned
from board.bot.simulator.rollouts import Rollouts
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import SIDES, SetUpEffort, simulate
from board.engine.door import why_not
from board.engine.orders import Place, Spot
from board.engine.state import State
from board.table.geometry import Pose

WHY = "The army is set out as the ground and the enemy suit it best"
REFUSALS = 12
"""After so many, it leaves the army as the referee has placed it."""


def can_choose_line_up(view: State) -> bool:
    """There must be an enemy to set up against. A siege is set up by the referee."""
    return all(map(view.army, SIDES)) and not view.survey.castle


class Deployment:
    """For the side that is acting."""

    def __init__(self, view: State, scratch: Scratch) -> None:
        self.view, self._scratch, self.simulation = view, scratch, simulate(view)
        self._side = self.simulation.side
        self.simulation.begin_battle()
        self._line_ups = LineUps(self.simulation, self._side)

    def best(self, effort: SetUpEffort, enemy: Player) -> Decision | None:
        """None if the referee allows nothing."""
        simulation, found = self.simulation, learned(self.view.setup.rules)
        rollouts = Rollouts(simulation, self._scratch, found.critic, self._side, found.player, enemy)
        ranked = self._line_ups.bred(
            effort.generations, lambda batch: rollouts.judged(batch, simulation.side)
        )
        if len(ranked) > 1 and simulation.is_plain:
            batch = simulation.copies(min(len(ranked), effort.finalists))
            batch.pieces[:] = ranked[: effort.finalists]
            worths = rollouts.worths(batch, effort.runs, effort.turns, 0, moved=False)
            ranked[: effort.finalists] = batch.pieces[np.argsort(-worths.mean(axis=1), kind="stable")]
        orders = map(self._order, ranked[:REFUSALS])
        return next((Decision(order, WHY) for order in orders if not why_not(self.view, order)), None)

    def _order(self, pieces: Array) -> Place:
        rows, heading = self._line_ups.rows, self._line_ups.origin.heading
        places = zip(
            rows, *(pieces[name][rows].tolist() for name in ("x", "y", "deep", "files")), strict=True
        )
        return Place(
            tuple(
                Spot(self.simulation.names[row], Pose(x, y, heading).shifted(0, deep), files)
                for row, x, y, deep, files in places
            )
        )
