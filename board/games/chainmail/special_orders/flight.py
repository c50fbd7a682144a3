"""Where a flier goes: onto an enemy, over one to breathe or to frighten it, or out of harm's way."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from board.bot.model.estimator import estimator_of
from board.bot.moves.search import hiding_place
from board.bot.player import Decision
from board.bot.special_orders.risks import (
    Hazards,
    active_enemies,
    caution,
    exchange,
    exchange_among,
    gap_to,
    has_mission,
    on_table,
    places_round,
    points_of,
)
from board.bot.special_orders.specialist import Situation, Specialist, UnitPlan
from board.engine.games import referee_of
from board.engine.orders import Refusal, Use
from board.engine.state import Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.fantasy.abilities.breath import DragonBreath
from board.games.chainmail.fantasy.abilities.flying import FLY, LAND, Flown, flight_to, why_no_flight, wing_of
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.queries import as_troops, body_of, troops_of
from board.games.chainmail.special_orders.blast_worth import best_blast
from board.games.chainmail.special_orders.fear import Terror
from board.table.block import Arc
from board.table.contact import distance
from board.table.geometry import Point, between
from rules import words
from rules.fantasy.tables import NUMBERS
from rules.pools import Check
from rules.profiles import Profile

PREY = 6
"""A flier weighs up so many enemies, the nearest."""
LATER = 0.4
"""What a gain counts for that is a turn away."""
DODGED = 0.6
"""What a breath or a fright counts for, if the enemy has yet to move."""
TIED_DOWN = 0.7
"""What a melee counts for, since it may take turns in which the flier can do nothing else."""
BREATH = DragonBreath()


class _Sortie(NamedTuple):
    worth: float
    why: str
    goal: Point | None = None
    """None to stay where it is."""
    pointer: Point | None = None
    lands: bool = False


class Fliers(Specialist):
    def is_needed(self, situation: Situation) -> bool:
        view = situation.view
        moving = isinstance(situation.phase, ChainmailMovePhase)
        return moving and view.setup.has_creatures and not view.survey.castle

    def serves(self, troop: Profile) -> bool:
        nature = as_troops(troop).creature_traits
        return bool(nature.fly) and not nature.grade

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        if why_no_flight(view, unit) or has_mission(view, unit) or referee_of(view).why_stay(view, unit):
            return None
        orders = [
            Decision(each.order, each.why)
            for each in situation.phase.suggest(view, unit)
            if isinstance(each.order, Use) and each.order.power not in (FLY, LAND)
        ]
        best = max(_Flier(situation, unit).sorties(), key=lambda sortie: sortie.worth)
        if best.goal:
            orders.append(Decision(Use(unit.id, FLY, best.goal, best.pointer), f"{unit.name}: {best.why}"))
        if best.lands and (best.goal or unit.aloft):
            orders.append(Decision(Use(unit.id, LAND), f"{unit.name}: land, since it is safer on the ground"))
        return UnitPlan(orders)


class _Flier:
    """One flier's choices in one move."""

    def __init__(self, situation: Situation, unit: Unit) -> None:
        self.situation, self.view, self.unit = situation, situation.view, unit
        view, self.nature = self.view, creature_traits_of(self.view, unit)
        self.wing, self.caution = wing_of(view, unit), caution(situation)
        self.enemies = sorted(view.enemies(unit), key=lambda enemy: gap_to(enemy, unit.block.centre))
        self.hazards, self.terror = Hazards(view, unit), Terror(view, unit)
        self.sure = DODGED if estimator_of(view).enemy_comes(view) else 1.0
        body = body_of(view, unit)
        self.fights = not (body.helpless or unit.phantom)
        breathes = self.fights and self.nature.has("breath") and unit.get(counters.BREATHS) < NUMBERS.breaths
        self.breath = self.nature.number("breath") if breathes else 0.0
        self.hopes = [(enemy, self._hope(enemy)) for enemy in self.enemies]

    def sorties(self) -> Iterator[_Sortie]:
        """The first is to stay."""
        yield self._station(self.unit, None)
        for enemy in self.enemies[:PREY] if self.fights else ():
            if gap_to(enemy, self.unit.block.centre) <= self.wing:
                yield from self._swoops(enemy)
        for goal in dict.fromkeys(self._goals()):
            with suppress(Refusal):
                flown = flight_to(self.view, self.unit, goal)
                if not flown.quarry:
                    yield self._station(self.unit.on(flown.block), goal)

    def _hope(self, enemy: Unit) -> float:
        """Roughly what there is to gain on an enemy in a later turn."""
        if not self.fights:
            return 0.0
        trade = exchange(self.view, self.unit, enemy, Arc.REAR)
        melee = trade.won - self.caution * trade.lost if self._can_fight(enemy) else 0.0
        burnt = self.nature.has("breath") and not creature_traits_of(self.view, enemy).fantastic
        return max(0.0, melee, points_of(self.view, enemy) / 2 if burnt else 0.0)

    def _can_fight(self, enemy: Unit) -> bool:
        level = replace(self.unit, aloft=enemy.aloft)
        return referee_of(self.view).can_hurt(self.view, level, enemy) and not hooks.parted(
            self.view, level, enemy
        )

    def _goals(self) -> Iterator[Point]:
        view, here = self.view, self.unit.block.centre
        yield from places_round(view, here, self.wing)
        for enemy in self.enemies[:PREY]:
            frame, beyond = enemy.block.frame, self.breath / 4 + self.unit.block.depth
            if self.breath and not view.foes(enemy):
                yield from (on_table(view, frame.facing(arc).pose.at(0, beyond)) for arc in Arc)
            gap = max(0.1, math.dist(here, enemy.block.centre))
            for inches in self.terror.inches - 1, self.nature.fly * 0.7:
                if inches > 0:
                    yield on_table(view, between(enemy.block.centre, here, inches / gap))
        yield from self._places_to_seek()

    def _places_to_seek(self) -> list[Point]:
        view = self.view
        if held := [objective.at for objective in view.setup.objectives if objective.kind == "hold"]:
            return held
        if self.enemies:
            return []
        return [missing.unit.block.centre for missing in self.situation.vanished] or [
            hiding_place(view, self.unit)
        ]

    def _station(self, placed: Unit, goal: Point | None) -> _Sortie:
        """What it is worth to end the move somewhere, in no melee."""
        view, point = self.view, placed.block.centre
        gains = [(0.0, "keep out of harm's way")]
        if fright := self.terror.at(point):
            gains.append(
                (self.sure * fright, f"fly near {self.terror.chief_victim(point).name}, to frighten them")
            )
        if self.breath:
            near = (enemy for enemy in self.enemies[:PREY] if gap_to(enemy, point) < self.breath)
            burns = [
                (best[0], enemy.name) for enemy in near if (best := best_blast(view, BREATH, placed, enemy))
            ]
            gains += [(self.sure * gain, f"fly to breathe on {name}") for gain, name in sorted(burns)[-1:]]
        gains.append(self._prospect(point))
        in_the_air, on_the_ground = self._risk_aloft(point), self.hazards.at(point)
        if self.nature.turns_aloft and self.unit.get(counters.TURNS_ALOFT) + 1 >= self.nature.turns_aloft:
            in_the_air = max(in_the_air, on_the_ground)  # it will have to come down there
        lands = on_the_ground < in_the_air and not self.nature.has("of_air")
        risk = on_the_ground if lands or not (goal or self.unit.aloft) else in_the_air
        worth = sum(gain for gain, _ in gains) - self.caution * risk - (0.01 if goal else 0.0)
        return _Sortie(worth, max(gains, key=lambda gain: gain[0])[1], goal, lands=lands)

    def _prospect(self, point: Point) -> tuple[float, str]:
        """The best that it is placed to do in later turns."""

        def later(inches: float) -> float:
            return float(LATER ** max(1.0, inches / self.nature.fly + 0.25))

        found = [
            (hope * later(gap_to(enemy, point)), f"be ready to fall on {enemy.name}")
            for enemy, hope in self.hopes
        ]
        found += [
            (worth * later(gap_to(enemy, point) - self.terror.inches), f"fly toward {enemy.name}")
            for enemy, worth in self.terror.fresh
            if gap_to(enemy, point) > self.terror.inches
        ]
        why = "make for the objective" if self.view.setup.objectives else "search for the enemy"
        found += [
            (LATER ** (math.dist(place, point) / self.nature.fly), why) for place in self._places_to_seek()
        ]
        return max(found, default=(0.0, ""))

    def _risk_aloft(self, point: Point) -> float:
        risk = self.hazards.in_melee(point, aloft=True) + self.hazards.by_shot(point, NUMBERS.air_range)
        for enemy in self.enemies if self.nature.kin == "dragon" else ():
            troops = troops_of(self.view, enemy)
            score = troops.creature_traits.number("dragon_shot")
            gap = gap_to(enemy, point) - self.unit.block.depth / 2
            if score and troops.missile and gap + NUMBERS.air_range <= troops.range:
                kills = float(Check(dice=2, score=round(score)).chances()[1])
                risk += kills * points_of(self.view, self.unit)
        return risk

    def _swoops(self, enemy: Unit) -> Iterator[_Sortie]:
        """Onto its rear if there is room, and otherwise as near to that as can be."""
        pointer = enemy.block.frame.facing(Arc.REAR).pose.at(0, -0.1)
        with suppress(Refusal):
            flown = flight_to(self.view, self.unit, enemy.block.centre, pointer)
            if flown.quarry is enemy and self._can_fight(enemy):
                yield self._swoop(flown, enemy, pointer)

    def _swoop(self, flown: Flown, enemy: Unit, pointer: Point) -> _Sortie:
        view, unit, point = self.view, self.unit, flown.block.centre
        arc, estimator = enemy.block.frame.quarter_of(point), estimator_of(view)
        others = [other for other in active_enemies(view, unit) if other is not enemy]
        joining = [
            other
            for other in others
            if other.aloft == flown.aloft
            and estimator.joins(view, other)
            and min(distance(other.block, block) for block in (flown.block, enemy.block))
            <= estimator.join_within
        ]
        trade = exchange_among(
            view,
            unit.side,
            [
                (unit, enemy, arc),
                *((friend, enemy, Arc.FRONT) for friend in view.foes(enemy)),
                *((other, unit, Arc.FRONT) for other in joining),
            ],
        )
        if friends := view.foes(enemy):
            without = exchange_among(view, unit.side, [(friend, enemy, Arc.FRONT) for friend in friends])
            trade = trade._replace(won=trade.won - without.won, lost=trade.lost - without.lost)
        rest = Hazards(view, unit, (other for other in others if other not in joining))
        risk = trade.lost + rest.in_melee(point, flown.aloft) / 2
        worth = TIED_DOWN * (trade.won - self.caution * risk)
        if worth > 0:
            worth += self.sure * self.terror.at(point) + self._prospect(point)[0]
        side = {Arc.FRONT: "", Arc.REAR: "the rear of "}.get(arc, "the flank of ")
        price = f"to win about {words.count(round(trade.won), 'point')} for {max(0, round(trade.lost))}"
        return _Sortie(
            worth if worth > 0 else -math.inf,
            f"fall on {side}{enemy.name}, {price}",
            enemy.block.centre,
            pointer,
        )
