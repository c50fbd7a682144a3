"""Shots that need some thought: enchanted arrows, and a giant's rocks."""

from board.bot.player import Decision
from board.bot.special_orders.risks import (
    exchange,
    free_planner,
    melee_reach,
    points_of,
)
from board.bot.special_orders.specialist import STAND, Situation, Specialist, UnitPlan
from board.engine.orders import Use
from board.engine.powers import Suggestion
from board.engine.state import State, Unit
from board.games.chainmail.fantasy.abilities.enchanted_arrows import EnchantedArrow
from board.games.chainmail.fantasy.abilities.rocks import Rock
from board.games.chainmail.fantasy.blasts import gain_of
from board.games.chainmail.fantasy.queries import creature_traits_of, unit_at
from board.games.chainmail.phases.fire import MissilePhase
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.queries import as_troops
from board.table.contact import distance
from rules.profiles import Profile

WORTH_A_ROCK = 0.1
"""The share of his own points that a giant must expect of a rock, to stand and throw it."""
ROCK = Rock()


class EnchantedArrows(Specialist):
    """There are only three, so none is spent on ordinary troops while the enemy has a monster."""

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, MissilePhase) and situation.view.setup.has_creatures

    def serves(self, troop: Profile) -> bool:
        return as_troops(troop).creature_traits.has(EnchantedArrow.key)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        if not any(creature_traits_of(view, enemy).fantastic for enemy in view.enemies(unit)):
            return None
        shots = sorted(situation.phase.suggest(view, unit), key=lambda shot: -shot.worth)
        orders = [Decision(shot.order, shot.why) for shot in shots if not _is_wasted(view, unit, shot)]
        return UnitPlan(orders + orders[:1], complete=False, takes_suggestions=False)  # he may have two shots


def _is_wasted(view: State, unit: Unit, shot: Suggestion) -> bool:
    order = shot.order
    target = isinstance(order, Use) and order.at and unit_at(view, order.at, unit.side)
    return bool(target and not creature_traits_of(view, target).fantastic)


class Rocks(Specialist):
    """A giant stands to throw if that would gain more than any charge."""

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, ChainmailMovePhase) and situation.view.setup.has_creatures

    def serves(self, troop: Profile) -> bool:
        return as_troops(troop).creature_traits.has("rocks")

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        if not free_planner(situation, unit) or situation.impatience:
            return None
        near = (
            enemy
            for enemy in view.enemies(unit)
            if distance(unit.block, enemy.block) <= melee_reach(view, unit)
        )
        least = max(
            [WORTH_A_ROCK * points_of(view, unit), *(exchange(view, unit, enemy).gain for enemy in near)]
        )
        aims = (best[1] for enemy in ROCK.in_range(view, unit) if (best := ROCK.best_at(view, unit, enemy)))
        gains = (
            sum(chance * gain_of(view, blast) for blast, chance in ROCK.falls(view, unit, at)) for at in aims
        )
        return STAND if max(gains, default=0.0) > least else None
