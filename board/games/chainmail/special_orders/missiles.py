"""Shots that need some thought: enchanted arrows, a giant's rocks, and the horse archer's parting shot."""

from msgspec.structs import replace

from board.bot.player import Decision
from board.bot.special_orders.risks import (
    Hazards,
    active_enemies,
    exchange,
    free_planner,
    melee_reach,
    places_round,
    points_of,
    volley_worth,
)
from board.bot.special_orders.specialist import STAND, Situation, Specialist, UnitPlan
from board.engine.events import Put, changed
from board.engine.games import referee_of
from board.engine.orders import Attack, Use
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
WORTH_FLEEING = 0.15
"""The share of their points that horse archers must save by riding off."""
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


class PartingShots(Specialist):
    """Horse archers who are about to be charged shoot first, if half a move then takes them out of reach."""

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, ChainmailMovePhase) and not situation.enemy_still

    def serves(self, troop: Profile) -> bool:
        troops = as_troops(troop)
        return bool(troops.missile) and (troops.mounted or troops.creature_traits.has("split_move"))

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view, planner = situation.view, free_planner(situation, unit)
        if not (planner and situation.phase.attacks_with(view, unit)) or unit.hidden or view.setup.objectives:
            return None
        here, half = unit.block.centre, view.troop(unit).move / 2
        near = [
            enemy
            for enemy in active_enemies(view, unit)
            if distance(unit.block, enemy.block) <= melee_reach(view, enemy) + half
        ]
        hazards = Hazards(view, unit, near)
        if hazards.in_melee(here) < WORTH_FLEEING * points_of(view, unit):
            return None
        target = max(
            referee_of(view).targets(view, unit),
            key=lambda enemy: volley_worth(view, unit, enemy),
            default=None,
        )
        if target is None:
            return None
        shot = replace(unit, spent=half)  # so that only half of the move is planned
        after = changed(view, [Put(shot)])
        for goal in sorted(
            places_round(view, here, half), key=lambda goal: abs(unit.block.pose.local(goal)[0])
        ):
            if not hazards.in_melee(goal):
                done = planner.make_for(after, shot, goal, 0.0)
                if not (done.charged or hazards.in_melee(done.block.centre)):
                    return UnitPlan(
                        [
                            Decision(
                                Attack(unit.id, target.id), f"{unit.name}: a parting shot at {target.name}"
                            ),
                            Decision(
                                planner.order_for(shot, done, exactly=True), f"{unit.name}: ride out of reach"
                            ),
                        ]
                    )
        return None
