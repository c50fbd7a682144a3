"""Engines: an engine that moves is silent for turns, so it is left where it is if it possibly can be."""

from board.bot.model.estimator import estimator_of
from board.bot.player import Decision
from board.bot.special_orders.risks import free_planner, gap_to, points_of
from board.bot.special_orders.specialist import STAND, Situation, Specialist, UnitPlan
from board.engine.events import Put, changed
from board.engine.orders import Command
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.mass.measure.artillery import best_aim, sweep
from board.games.chainmail.mass.resolve.artillery import fires_both_ways, gun_targets, switched_mode
from board.games.chainmail.phases.artillery import LOB, ArtilleryPhase
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.queries import as_troops
from board.table.geometry import bearing, turn_between
from rules.chainmail.numbers import NUMBERS
from rules.procedure import chances_of
from rules.profiles import Profile

AWAITED = 2
"""An engine waits for an enemy who is within so many of his moves of its range."""
STILL_TOO_LONG = 3
"""The turns for which the enemy must stand still, or the lull last, before an engine is brought up."""


class Gunnery(Specialist):
    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, ChainmailMovePhase) and not situation.view.survey.castle

    def serves(self, troop: Profile) -> bool:
        return as_troops(troop).engine is not None

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view, planner = situation.view, free_planner(situation, unit)
        if planner is None or not view.enemies(unit):
            return None
        marks = [
            enemy
            for enemy in view.enemies(unit)
            if creature_traits_of(view, enemy).catapults and not enemy.aloft
        ]
        if not marks:
            return STAND
        kind, muzzle = estimator_of(view).kind_of(view, unit), unit.block.pose
        coming = max(situation.enemy_still, situation.impatience) < STILL_TOO_LONG
        turns = {}
        for enemy in sorted(marks, key=lambda enemy: gap_to(enemy, muzzle.point)):
            furthest = kind.range + (AWAITED * view.troop(enemy).move if coming else 0.0)
            if kind.least_range <= gap_to(enemy, muzzle.point) <= furthest:
                turns[enemy.name] = turn_between(muzzle.heading, bearing(muzzle.point, enemy.block.centre))
        if (coming and any(abs(turn) <= NUMBERS.arc for turn in turns.values())) or any(
            gun_targets(view, unit, patient=True)
        ):
            return STAND
        for name, turn in turns.items():
            if abs(turn) > NUMBERS.arc and (order := planner.turn(view, unit, turn).order):
                return UnitPlan([Decision(order, f"{unit.name}: swing round to bear on {name}")])
        return None


class Bombards(Specialist):
    """A bombard fires level or lobs, whichever would kill more."""

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, ArtilleryPhase) and not situation.view.survey.castle

    def serves(self, troop: Profile) -> bool:
        return as_troops(troop).engine is not None

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view, other = situation.view, switched_mode(unit)
        if not fires_both_ways(view, unit):
            return None
        if _best_shot(changed(view, [Put(other)]), other) <= _best_shot(view, unit):
            return None
        way = "lob the shot" if other.get(counters.LOBBING) else "fire level"
        return UnitPlan(
            [Decision(Command(unit.id, LOB), f"{unit.name}: {way}, to kill more")], complete=False
        )


def _best_shot(view: State, unit: Unit) -> float:
    """The points that its best shot should destroy, however it flies."""
    best = 0.0
    for enemy in gun_targets(view, unit):
        if laid := best_aim(view, unit, enemy):
            errors = chances_of(laid.error).items()
            killed = sum(chance * sweep(view, laid, error)[1][enemy.id] for error, chance in errors)
            best = max(best, killed * points_of(view, enemy) / enemy.figures)
    return best
