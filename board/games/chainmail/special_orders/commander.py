"""Where the commander rides."""

from board.bot.player import Decision
from board.bot.special_orders.risks import Exchange, Hazards, active_enemies, exchange, melee_reach, points_of
from board.bot.special_orders.specialist import Situation, Specialist, UnitPlan
from board.engine.door import why_not
from board.engine.orders import Command
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.mass.commanders import SUMMON
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.table.block import Arc
from board.table.contact import distance
from rules.chainmail.numbers import NUMBERS

LED_KILLS = 0.5
"""What his bonus adds to the harm that a unit does in melee."""
RALLIED = 0.2
"""The share of a fleeing unit that is saved by his rallying it."""
STEADIED = 0.02
"""The share of a unit in danger that is saved by his being near."""
PANIC = 0.5
"""The share of the army that leaves the field if he falls."""
WORTH_THE_RIDE = 2.0


def _post(view: State, unit: Unit, endangered: list[Unit]) -> tuple[float, str]:
    """What it is worth to have him with a unit, and the chief reason."""
    near = (friend for friend in endangered if distance(friend.block, unit.block) <= NUMBERS.command_range)
    steadied = STEADIED * sum(points_of(view, friend) for friend in near)
    worth, foes = points_of(view, unit), view.foes(unit)
    in_reach = (
        enemy
        for enemy in active_enemies(view, unit)
        if unit.block.frame.quarter_of(enemy.block.centre) is Arc.FRONT
        and distance(unit.block, enemy.block) <= melee_reach(view, unit)
    )
    fights = [exchange(view, unit, enemy, charge=not foes) for enemy in foes or in_reach if not unit.routed]
    fight = max((fight for fight in fights if foes or fight.gain > 0), default=Exchange())
    doom = min(1.0, (fight.lost + Hazards(view, unit).at(unit.block.centre)) / worth) ** 2
    total = steadied - doom * PANIC * sum(points_of(view, friend) for friend in view.army(unit.side))
    if unit.routed:
        return total + RALLIED * worth, "to rally them"
    if fight.won:
        unled = fight.won / (1 + LED_KILLS) if unit.get(counters.COMMANDER) else fight.won
        return total + LED_KILLS * unled, "to add to every die in their fight"
    return total, "where he is safer, and near those who need him"


class Commander(Specialist):
    """He goes where his bonus counts for most, but not to a unit that may be destroyed with him."""

    def is_needed(self, situation: Situation) -> bool:
        commanders = situation.view.setup.options.get("commanders") == "on"
        return commanders and isinstance(situation.phase, ChainmailMovePhase)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        if not unit.get(counters.COMMANDER):
            return None
        army = view.army(unit.side)
        others = [friend for friend in army if not why_not(view, Command(friend.id, SUMMON))]
        if not others:
            return None
        endangered = [
            friend for friend in army if view.foes(friend) or Hazards(view, friend).at(friend.block.centre)
        ]
        posts = {friend.id: _post(view, friend, endangered) for friend in others}
        best = max(others, key=lambda friend: posts[friend.id][0])
        worth, why = posts[best.id]
        if worth < _post(view, unit, endangered)[0] + WORTH_THE_RIDE:
            return None
        ride = Decision(Command(best.id, SUMMON), f"The commander rides to {best.name}, {why}")
        return UnitPlan([ride], complete=False)
