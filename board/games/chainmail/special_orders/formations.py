"""Squares, and open and close order."""

import math

from msgspec.structs import replace

from board.bot.model.estimator import estimator_of
from board.bot.patience import RASH
from board.bot.player import Decision
from board.bot.special_orders.risks import (
    active_enemies,
    exchange,
    free_planner,
    gap_to,
    melee_reach,
    points_of,
    share_lost_to,
)
from board.bot.special_orders.specialist import STAND, Situation, Specialist, UnitPlan
from board.engine.door import why_not
from board.engine.games import referee_of
from board.engine.orders import Command
from board.engine.state import State, Unit
from board.games.chainmail.formation_changes import Shape, Spacing
from board.games.chainmail.ground_costs import THICKETS
from board.games.chainmail.mass.formations import LEAST_SQUARE, price_of
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.queries import as_troops, troops_of
from board.table.block import Arc
from board.table.contact import distance
from board.table.geometry import bounds_of
from rules import words
from rules.profiles import Profile

WORTH_A_SQUARE = 0.15
"""The share of itself that a unit must expect to save by forming square."""
MOST_THREATS = 3
NEAR = 2.5
"""No enemy is a threat from more than so many of his moves away."""


def _threats(view: State, unit: Unit, moves: int) -> list[Unit]:
    """The enemies who could attack a unit within so many moves, and would gain by it if it had a flank."""
    unit = unit.on(replace(unit.block, outward=False))
    near = (
        enemy
        for enemy in active_enemies(view, unit)
        if distance(enemy.block, unit.block)
        <= melee_reach(view, enemy) + (moves - 1) * view.troop(enemy).move
    )
    return [enemy for enemy in near if exchange(view, enemy, unit, Arc.LEFT, True).gain > 0][:MOST_THREATS]


def _change(unit: Unit, change: Shape | Spacing, why: str) -> Decision:
    return Decision(Command(unit.id, change.value), f"{unit.name}: {why}")


class Squares(Specialist):
    """Foot form square when enemies are coming from several sides, if there is time and no better answer."""

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, ChainmailMovePhase)

    def serves(self, troop: Profile) -> bool:
        troops = as_troops(troop)
        return not (troops.mounted or troops.wheeled or troops.shooters or troops.creature_traits.fantastic)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        if unit.block.outward:
            return self._hold_or_leave(situation, unit) if free_planner(situation, unit) else None
        view, frame = situation.view, unit.block.frame
        if unit.figures < LEAST_SQUARE or unit.block.spread or situation.enemy_still:
            return None
        near = (
            enemy
            for enemy in view.enemies(unit)
            if gap_to(enemy, frame.centre) < NEAR * view.troop(enemy).move + frame.width
        )
        if len({frame.quarter_of(enemy.block.centre) for enemy in near}) < 2:
            return None
        if situation.impatience >= RASH or not free_planner(situation, unit):
            return None
        return self._form(view, unit)

    def _form(self, view: State, unit: Unit) -> UnitPlan | None:
        slow = price_of(view, unit, Shape.SQUARE) > troops_of(view, unit).move - unit.spent
        if slow and _threats(view, unit, 1):
            return None
        threats = _threats(view, unit, 2 if slow else 1)
        sides = [unit.block.frame.quarter_of(enemy.block.centre) for enemy in threats]
        if len(set(sides)) < 2:
            return None

        def lost_facing(way: Arc) -> float:
            arcs = (Arc.at(side.degrees - way.degrees) for side in sides)
            return share_lost_to(view, unit, zip(threats, arcs, strict=True))

        files = min(
            unit.figures // 2, math.ceil(math.sqrt(unit.figures)) * len(set(sides))
        )  # its faces, as one
        in_square = share_lost_to(view, unit, ((enemy, Arc.FRONT) for enemy in threats), files)
        saved = min(map(lost_facing, dict.fromkeys(sides))) - in_square
        ahead = (
            enemy
            for enemy, side in zip(threats, sides, strict=True)
            if side is Arc.FRONT and distance(unit.block, enemy.block) <= melee_reach(view, unit)
        )
        attack = max((exchange(view, unit, enemy, charge=True).gain for enemy in ahead), default=0.0)
        if saved < WORTH_A_SQUARE or attack > saved * points_of(view, unit):
            return None
        names = words.listed([enemy.name for enemy in threats])
        order = _change(unit, Shape.SQUARE, f"form square, against {names} on different sides")
        return None if why_not(view, order.order) else UnitPlan([order])

    def _hold_or_leave(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        if situation.impatience < RASH and situation.enemy_still < 2 and _threats(view, unit, 2):
            return STAND
        quick = price_of(view, unit, Shape.LINE) <= troops_of(view, unit).move
        for shape in (Shape.LINE, Shape.COLUMN) if quick else (Shape.COLUMN, Shape.LINE):
            order = _change(unit, shape, f"form {shape} again, since no attack is coming")
            if not why_not(view, order.order):
                return UnitPlan([order])
        return None


class CloseOrder(Specialist):
    """Troops that opened their order for a wood close it again before they fight."""

    def is_needed(self, situation: Situation) -> bool:
        return isinstance(situation.phase, ChainmailMovePhase)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        if not unit.block.spread or troops_of(view, unit).shooters or not free_planner(situation, unit):
            return None
        for enemy in active_enemies(view, unit)[:1]:
            near = distance(unit.block, enemy.block) <= melee_reach(view, unit) + melee_reach(view, enemy)
            way = bounds_of([*unit.block.corners, enemy.block.centre])
            if near and not view.survey.any_within(way, THICKETS):
                why = f"close their order, to meet {enemy.name}"
                return UnitPlan([_change(unit, Spacing.CLOSE, why)], complete=False)
        return None


class OpenOrder(Specialist):
    """Shooters open their order under fire balls and catapults, since a burst then covers half as many."""

    def is_needed(self, situation: Situation) -> bool:
        view = situation.view
        return isinstance(situation.phase, ChainmailMovePhase) and any(
            map(_bursts, view.setup.troops.values())
        )

    def serves(self, troop: Profile) -> bool:
        troops = as_troops(troop)
        return bool(troops.shooters) and not (troops.alone or troops.mounted)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        if unit.block.spread or unit.block.outward or not free_planner(situation, unit):
            return None
        if _threats(view, unit, 1) or referee_of(view).has_target(view, unit):
            return None
        for enemy in (*active_enemies(view, unit), *(missing.unit for missing in situation.vanished)):
            kind = estimator_of(view).kind_of(view, enemy)
            reach = kind.range + (0.0 if troops_of(view, enemy).engine else kind.move)
            if _bursts(kind.troop) and kind.least_range <= distance(unit.block, enemy.block) <= reach:
                why = view.say(enemy, "take open order, so that {name} {kill} fewer at a time")
                return UnitPlan([_change(unit, Spacing.OPEN, why)], complete=False)
        return None


def _bursts(troop: Profile) -> bool:
    troops = as_troops(troop)
    return troops.creature_traits.has("fire_ball") or bool(troops.engine and not troops.engine.rod_bands)
