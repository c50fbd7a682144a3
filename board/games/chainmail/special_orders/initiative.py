"""Choosing whether to move first."""

from board.bot.simulator.networks import FEATURES, INPUTS
from board.bot.simulator.scratch import Scratch
from board.bot.simulator.simulation import simulate
from board.bot.special_orders.specialist import Situation, Specialist
from board.engine.games import referee_of
from board.engine.state import Question, State
from board.games.chainmail.phases.initiative import INITIATIVE

WITHIN_REACH = 0.2
"""Blocks move first once their mean feature `reaches` is so great. Single men do better never to."""


def _is_within_reach(view: State) -> bool:
    simulation = simulate(view)
    (found,) = Scratch().appraisals(simulation, simulation.batch, simulation.side)
    return bool(found[FEATURES.index("reaches")] > WITHIN_REACH * found[INPUTS])


class Initiative(Specialist):
    question = INITIATIVE

    def answer(self, situation: Situation, question: Question) -> tuple[int, str] | None:
        view = situation.view
        if referee_of(view).formation.has_ranks and view.army(question.side) and _is_within_reach(view):
            return 0, "Move first, to attack before the enemy can"
        return 1, "Move second, to see the enemy's move and answer it"
