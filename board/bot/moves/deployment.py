"""Setting up: line-ups are bred by the critic's opinion of them, and the best are tried in rollouts."""

from collections.abc import Sequence

import numpy as np

from board.bot.player import Decision
from board.bot.simulator.compiled import Array
from board.bot.simulator.line_ups import LineUps
from board.bot.simulator.networks import RUSHER, Player, learned
from board.bot.simulator.rollouts import Rollouts
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import MOST_UNITS, SIDES, SetUpEffort, simulate
from board.engine.door import rehearse, why_not
from board.engine.games import referee_of
from board.engine.orders import EndPhase, Place, Spot
from board.engine.setting_up import SetUpPhase
from board.engine.state import State
from board.table.geometry import Pose

WHY = "The army is set out as the ground and the enemy suit it best"
REFUSALS = 12
"""After so many, it leaves the army as the referee has placed it."""


def can_choose_line_up(view: State) -> bool:
    """There must be an enemy to set up against. A siege, or a very large battle, is left to the referee."""
    return all(map(view.army, SIDES)) and not view.survey.castle and len(view.units) <= MOST_UNITS


def _is_setting_up(view: State) -> bool:
    phase = referee_of(view).phase(view)
    return isinstance(phase, SetUpPhase) and not phase.idle(view)


class LineUpSearch:
    """For the side that is acting. A line-up is an array of all the pieces. The best comes first."""

    def __init__(self, view: State, scratch: Scratch) -> None:
        self.view, self._scratch, self.simulation = view, scratch, simulate(view)
        self._side = self.simulation.side
        self.simulation.begin_battle()
        self._line_ups = LineUps(self.simulation, self._side)

    def _rollouts(self, enemy: Player) -> Rollouts:
        found = learned(self.view.setup.rules)
        players = (player.told("errands") for player in (found.player, enemy))
        return Rollouts(self.simulation, self._scratch, found.critic, self._side, *players)

    def against_a_rush(self, effort: SetUpEffort | None = None) -> Array:
        """With the captain's effort, unless another is given."""
        generations, heats, turns = effort or self.simulation.set_up_effort
        rollouts = self._rollouts(RUSHER)
        bred = self._line_ups.bred(generations, lambda batch: rollouts.judged(batch, self.simulation.side))
        return self.raced(bred, RUSHER, heats, turns)

    def raced(self, line_ups: Array, enemy: Player, heats: Sequence[tuple[int, int]], turns: int) -> Array:
        """The same, in the order in which rollouts put them. See `SetUpEffort`."""
        if len(line_ups) < 2 or not self.simulation.can_be_played_out:
            return line_ups
        rollouts, totals = self._rollouts(enemy), np.zeros(len(line_ups))
        for heat, (entrants, runs) in enumerate(heats):
            batch = self.simulation.copies(min(len(line_ups), entrants))
            batch.pieces[:] = line_ups[:entrants]
            totals = totals[:entrants] + rollouts.worths(batch, runs, turns, heat, moved=False).sum(axis=1)
            order = np.argsort(-totals, kind="stable")
            line_ups[:entrants], totals = batch.pieces[order], totals[order]
        return line_ups

    def answer(self, line_up: Array) -> None:
        """If the enemy is still to set up, puts him where a captain would stand against a line-up."""
        if why_not(self.view, order := self._order(line_up)):
            return
        placed, theirs = rehearse(self.view, order), line_up["side"] != self._side
        after = placed and rehearse(placed, EndPhase())
        if after and _is_setting_up(after):
            for reply in LineUpSearch(after, self._scratch).against_a_rush()[:1]:
                for name in "x", "y", "fx", "fy", "half", "deep", "files":
                    line_up[name][theirs] = reply[name][theirs]

    def decision(self, line_ups: Array) -> Decision | None:
        """For the best that the referee allows."""
        orders = map(self._order, line_ups[:REFUSALS])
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
