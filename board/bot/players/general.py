"""The strongest bot. It plays out whole turns, and ways of setting up, before it chooses among them."""

import math

import numpy as np

from board.bot.moves.choices import Choices
from board.bot.moves.deployment import LineUpSearch
from board.bot.player import Decision
from board.bot.players.captain import SETTLED, Captain
from board.bot.scripts import Stance
from board.bot.simulator.compiled import Array
from board.bot.simulator.networks import Player, learned
from board.bot.simulator.rollouts import Rollouts
from board.bot.simulator.search import EFFORT, TurnSearch
from board.bot.simulator.simulation import SetUpEffort, Simulation
from board.engine.phases import Phase
from board.engine.state import State, Unit

SHORTLIST = SetUpEffort((60, 30), ((40, 1),), 1)
FEWEST, MOST = 5, 18
"""The line-ups that it goes on to try against a captain. Each costs as much as a captain's setting up."""
OPENING_TURNS = 3
NEAR = 1.0
"""A move is the one that was planned if it ends within so many inches of it."""
WON = 0.9
"""A battle that is worth more is only to be finished. A search would find the critic's errors, and dawdle."""


class General(Captain):
    def __init__(self) -> None:
        super().__init__()
        self._planned: dict[str, Array] | None = None

    def begin(self, view: State, phase: Phase) -> None:
        super().begin(view, phase)
        self._planned = None

    def _rollouts(self, simulation: Simulation) -> Rollouts:
        """An enemy who has been standing still is expected to hold."""
        found = learned(simulation.view.setup.rules)
        conduct = Stance.HOLD if self._patience.enemy_still else ""
        own, enemy = (
            Player(found.network, self._weights).told(name).scaled(simulation.discipline)
            for name in ("", conduct)
        )
        return Rollouts(simulation, self.scratch, found.critic, simulation.side, own, enemy)

    def deploy(self, search: LineUpSearch) -> Decision | None:
        """Of those that would stand a rush, the one that does best against a captain and his answer to it."""
        simulation, pieces = search.simulation, len(search.view.units)
        if not simulation.can_be_played_out:
            return super().deploy(search)
        _, heats, turns = simulation.set_up_effort
        count = max(FEWEST, min(MOST, EFFORT // (sum(map(math.prod, heats)) * turns * pieces)))
        line_ups = search.against_a_rush(SHORTLIST)[:count]
        for line_up in line_ups:
            search.answer(line_up)
        runs, captain = EFFORT / 3 / (OPENING_TURNS * pieces), learned(search.view.setup.rules).player
        heats = tuple((entrants, math.ceil(runs / entrants)) for entrants in (count, 1 + count // 4))
        return search.decision(search.raced(line_ups, captain, heats, OPENING_TURNS))

    def _search(self, simulation: Simulation) -> dict[str, Array]:
        """Each unit's move in the best plan; or none, if it is to play as the captain does."""
        if not simulation.can_be_played_out:
            return {}
        rollouts, by_fighting = self._rollouts(simulation), not simulation.view.setup.objectives
        if by_fighting and rollouts.judged(simulation.batch, simulation.side)[0] > WON:
            return {}
        return dict(zip(simulation.names, TurnSearch(rollouts).best().moves, strict=True))

    def _must_go_round(self, choices: Choices) -> bool:
        """Whether to leave a block to the captain, who asks the referee for a way that no plan holds."""
        idle = choices.stays(choices.best) or self._patience.enemy_still > 0
        return choices.is_drilled and idle and choices.is_held_up()

    def choices(self, view: State, unit: Unit) -> Choices:
        if self._planned is None:
            self._planned = {} if unit.spent else self._search(self.simulation(view))
        choices = super().choices(view, unit)
        planned = self._planned.pop(unit.id, None)
        if planned is not None and not self._must_go_round(choices):
            rows = choices.rows
            off = sum(np.abs(rows[name] - planned[name]) for name in ("x", "y", "fx", "fy", "half"))
            off += NEAR * (rows["target"] != planned["target"])
            if off.min() < NEAR:
                choices.scores[off.argmin()] += SETTLED
        return choices
