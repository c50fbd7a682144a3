"""Troops who are blind in the dark roll no dice, so they start no fight."""

from board.bot.patience import HEADLONG
from board.bot.special_orders.risks import free_planner, melee_reach
from board.bot.special_orders.specialist import STAND, Situation, Specialist, UnitPlan
from board.engine.state import Unit
from board.games.chainmail.fantasy import light
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.queries import body_of
from board.table.contact import distance


class Blindness(Specialist):
    def is_needed(self, situation: Situation) -> bool:
        view = situation.view
        dark = view.setup.has_creatures and light.sky(view) is light.Light.DARK
        return dark and isinstance(situation.phase, ChainmailMovePhase) and situation.impatience < HEADLONG

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        if not (free_planner(situation, unit) and body_of(view, unit).helpless):
            return None
        near = (
            enemy
            for enemy in view.enemies(unit)
            if distance(unit.block, enemy.block) <= melee_reach(view, unit)
        )
        unlit = (enemy for enemy in near if light.light_on(view, enemy) is light.Light.DARK)
        return STAND if any(not body_of(view, enemy).helpless for enemy in unlit) else None
