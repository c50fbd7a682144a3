"""Shooting over a wall at 1:1. The simulator takes every wall to block a shot."""

from board.bot.player import Decision
from board.bot.players.reckless import could_shoot
from board.bot.special_orders.risks import free_planner
from board.bot.special_orders.specialist import STAND, Situation, Specialist, UnitPlan
from board.engine.state import State, Unit
from board.engine.victory import places_to_hold
from board.games.chainmail.man.measure.shot import sees_over_wall, sight_range
from board.games.chainmail.man.queries import off_the_nose
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.queries import nearest_enemies
from board.table.contact import distance
from board.table.march import March
from board.table.terrain import Ground
from board.table.walk import facing
from rules.profiles import Profile

SQUARELY = 20.0
"""He does not trouble to turn by fewer degrees."""


def _is_needed_below(view: State, unit: Unit) -> bool:
    """Whether there is a place to hold, and only shooters are left to do it."""
    return bool(places_to_hold(view)) and all(view.troop(friend).range for friend in view.army(unit.side))


def _beyond_the_wall(view: State, unit: Unit) -> Unit | None:
    """The nearest enemy whom he sees over it, and who is within a move of his range."""
    reach = min(view.troop(unit).range, sight_range(view))
    for enemy in nearest_enemies(view, unit):
        near = distance(unit.block, enemy.block) <= reach + view.troop(enemy).move
        if near and sees_over_wall(view, unit, enemy):
            return enemy
    return None


class ShootersOnWalls(Specialist):
    """One keeps his post while he has a shot, and waits a while for one. A castle has its own plan."""

    def is_needed(self, situation: Situation) -> bool:
        ground = situation.view.survey
        moving = isinstance(situation.phase, ChainmailMovePhase)
        return moving and not ground.castle and any(patch.kind is Ground.WALL for patch in ground.patches)

    def serves(self, troop: Profile) -> bool:
        return bool(troop.range)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view, planner = situation.view, free_planner(situation, unit)
        if not planner or _is_needed_below(view, unit):
            return None
        enemy = _beyond_the_wall(view, unit)
        if not enemy:
            return None
        still = March(unit.block, track=(unit.block.pose,))
        turned = facing(planner.field(view, unit), still, enemy.block.centre)
        if situation.impatience and not could_shoot(view, unit, turned):
            return None
        if abs(off_the_nose(unit, enemy)) < SQUARELY:
            return STAND
        why = f"{unit.name}: keep to the wall, and turn to {enemy.name}"
        return UnitPlan([Decision(planner.order_for(unit, turned), why)])
