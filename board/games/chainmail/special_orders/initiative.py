"""Choosing whether to move first."""

from board.bot.simulator.networks import learned
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import SIDES, simulate
from board.bot.special_orders.specialist import Situation, Specialist
from board.engine.state import Question, State
from board.games.chainmail.phases.initiative import INITIATIVE

DOUBT = 0.01
"""By so much must the critic prefer the first move."""


def _gain_by_moving_first(view: State) -> float:
    simulation, scratch, critic = simulate(view), Scratch(), learned(view.setup.rules).critic
    own, worths = simulation.side, []
    for first in own, 1 - own:
        simulation.batch.clocks["first"], simulation.pieces["moved"] = first, False
        worths.append(critic.worths(scratch.appraisal(simulation, simulation.batch, first), own)[0])
    return float(worths[0] - worths[1])


class Initiative(Specialist):
    question = INITIATIVE

    def answer(self, situation: Situation, question: Question) -> tuple[int, str] | None:
        if all(map(situation.view.army, SIDES)) and _gain_by_moving_first(situation.view) > DOUBT:
            return 0, "Move first, to act before the enemy can"
        return 1, "Move second, to see the enemy's move and answer it"
