"""A magic-user's move: whether to stand and cast, where to throw from, and whether to be seen."""

import math
from collections.abc import Iterator

from board.bot.model.estimator import estimator_of
from board.bot.moves.search import hiding_place
from board.bot.player import Decision
from board.bot.special_orders.risks import (
    Hazards,
    caution,
    free_planner,
    gap_to,
    has_mission,
    on_table,
    places_round,
    points_of,
)
from board.bot.special_orders.specialist import Situation, Specialist, UnitPlan
from board.engine.movement.leaping import centred
from board.engine.movement.planning import MovePlanner
from board.engine.orders import Use
from board.engine.state import Question, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.fantasy.abilities.area_attacks import AreaAttack
from board.games.chainmail.fantasy.abilities.flying import FLY, wing_of
from board.games.chainmail.fantasy.abilities.invisibility import is_detected
from board.games.chainmail.fantasy.spells.in_force import spell_of
from board.games.chainmail.phases.initiative import INITIATIVE
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.powers import PowerTiming
from board.games.chainmail.queries import as_troops
from board.games.chainmail.special_orders.blast_worth import best_blast
from board.games.chainmail.special_orders.fear import Terror
from board.games.chainmail.special_orders.magic import MagicChoices, supposed_targets
from board.games.chainmail.special_orders.spell_worth import LIKELY
from board.table.geometry import Point, between
from rules.fantasy.tables import NUMBERS
from rules.profiles import Profile

LATER = 0.5
"""What a throw counts for that is a turn away."""
SLACK = 3.0
"""The inches within his range that he keeps in hand, against an enemy who has yet to move."""
MEASURED = 3
"""So many of the likeliest places are tried on the real table."""
WORTH_MOVING_FIRST = 0.12
"""The share of a magic-user's points that must be at risk for his side to move first."""


class Wizards(Specialist):
    question = INITIATIVE

    def is_needed(self, situation: Situation) -> bool:
        view = situation.view
        return (
            isinstance(situation.phase, ChainmailMovePhase)
            and view.setup.has_creatures
            and not view.survey.castle
        )

    def serves(self, troop: Profile) -> bool:
        return bool(as_troops(troop).creature_traits.grade)

    def plan(self, situation: Situation, unit: Unit) -> UnitPlan | None:
        view = situation.view
        if unit.phantom or view.foes(unit) or has_mission(view, unit):
            return None
        if any(hook.contrary(view, unit) for hook in hooks.hooks_on(view, unit)):
            return None
        wizard = _Wizard(situation, unit)
        return UnitPlan(
            list(
                wizard.in_another_shape()
                if spell_of(view, "polymorph").holds(view, unit)
                else wizard.orders()
            )
        )

    def answer(self, situation: Situation, question: Question) -> tuple[int, str] | None:
        view = situation.view
        for unit in view.army(question.side) if view.setup.has_creatures else ():
            exposed = self.serves(view.troop(unit)) and not (unit.hidden or view.foes(unit))
            if exposed and Hazards(view, unit).in_melee(
                unit.block.centre, unit.aloft
            ) > WORTH_MOVING_FIRST * points_of(view, unit):
                return 0, f"Move first, before {unit.name} can be caught"
        return None


class _Wizard:
    """One magic-user's choices in one move."""

    def __init__(self, situation: Situation, unit: Unit) -> None:
        self.situation, self.view, self.unit = situation, situation.view, unit
        view = self.view
        self.enemy_comes, self.caution = estimator_of(view).enemy_comes(view), caution(situation)
        self.range = NUMBERS.bolt_range - (SLACK if self.enemy_comes else 0.5)
        self.pace = max(1.0, view.troop(unit).move)
        self.hazards, self.terror = Hazards(view, unit), Terror(view, unit)
        self.can_hide = not is_detected(view, unit, False)
        self.marks = list(self._marks())

    def _marks(self) -> Iterator[tuple[Unit, float]]:
        """Each enemy, and what a throw at him would gain from just within range."""
        view = self.view
        attacks = (
            power
            for power in hooks.powers_of(view, self.unit, [PowerTiming.MAGIC])
            if isinstance(power, AreaAttack)
        )
        seen = [(view, enemy, 1.0) for enemy in view.enemies(self.unit)]
        for attack in attacks:
            for table, enemy, chance in (*seen, *supposed_targets(self.situation)):
                there = self.unit.on(centred(self.unit.block, self._short_of(enemy, self.range - 2), 0))
                if best := best_blast(table, attack, there, enemy):
                    yield enemy, chance * best[0]

    def _short_of(self, enemy: Unit, inches: float) -> Point:
        """On the line from him to an enemy."""
        here = self.unit.block.centre
        return between(enemy.block.centre, here, inches / max(0.1, math.dist(here, enemy.block.centre)))

    def _throw_from(self, point: Point) -> tuple[float, str]:
        throws = [(0.0, "keep out of harm's way")]
        for enemy, gain in self.marks:
            short = math.dist(enemy.block.centre, point) - self.range
            if short <= 0:
                throws.append((gain, f"move to throw at {enemy.name}"))
            else:
                throws.append(
                    (gain * LATER ** (1 + short / self.pace), f"get within a throw of {enemy.name}")
                )
        return max(throws, key=lambda throw: throw[0])

    def _seen_at(self, point: Point) -> float:
        """What he gains by being seen as the moves end, when fear is tested, and not only once he throws."""
        if self.enemy_comes:
            return LIKELY * self.terror.at(point) - self.caution * self.hazards.in_melee(point)
        return self.terror.at(point) - self.caution * self.hazards.by_shot(point) * LIKELY

    def _risk_at(self, point: Point) -> float:
        """Next turn he may be caught before he can vanish again."""
        sure = self.enemy_comes and not self.can_hide
        melee = self.hazards.in_melee(point, self.unit.aloft) * (1.0 if sure else LIKELY)
        return self.caution * (melee + LIKELY * self.hazards.by_shot(point))

    def _worth_at(self, point: Point) -> float:
        return self._throw_from(point)[0] + max(0.0, self._seen_at(point)) - self._risk_at(point)

    def _goals(self) -> list[Point]:
        view, here = self.view, self.unit.block.centre
        goals = [*places_round(view, here, self.pace), *places_round(view, here, self.pace / 2)]
        goals += [self._short_of(enemy, self.range - 0.5) for enemy, _ in self.marks]
        goals += [self._short_of(enemy, self.terror.inches) for enemy, _ in self.terror.fresh]
        near = (between(here, goal, min(1.0, self.pace / max(0.1, math.dist(here, goal)))) for goal in goals)
        return sorted((on_table(view, goal) for goal in near), key=lambda goal: -self._worth_at(goal))[
            :MEASURED
        ]

    def _best_move(self, planner: MovePlanner) -> tuple[Decision, Point] | None:
        view, unit, here = self.view, self.unit, self.unit.block.centre
        choices = MagicChoices(self.situation, unit)
        standing = max(choices.best().worth, self._throw_from(here)[0] * (not choices.upkeep))
        most, best = standing + max(0.0, self._seen_at(here)) - self._risk_at(here) + 0.01, None
        for goal in self._goals():
            if self._worth_at(goal) <= most:
                break
            done = planner.make_for(view, unit, goal, 0.0)
            end, estimator = done.block.centre, estimator_of(view)
            clear = all(gap_to(enemy, end) > estimator.reach + 1 for enemy in view.enemies(unit))
            if clear and not done.charged and (worth := self._worth_at(end)) > most:
                gain, why = self._throw_from(end)
                if self._seen_at(end) > gain:
                    why = f"come near {self.terror.chief_victim(end).name}, to frighten them"
                most, best = worth, (Decision(planner.order_for(unit, done), f"{unit.name}: {why}"), end)
        if best or standing or self.marks or view.enemies(unit):
            return best
        done = planner.make_for(view, unit, hiding_place(view, unit), 1.0)
        return Decision(
            planner.order_for(unit, done), f"{unit.name}: search for the enemy"
        ), done.block.centre

    def orders(self) -> Iterator[Decision]:
        """He vanishes before he moves, and appears after it."""
        unit, planner = self.unit, free_planner(self.situation, self.unit)
        move = self._best_move(planner) if planner else None
        end, unseen = move[1] if move else unit.block.centre, unit.has(counters.UNSEEN)
        frightens = self.terror.at(end) > 0 and self._seen_at(end) > 0
        if self.can_hide and not (unseen or frightens):
            yield Decision(Use(unit.id, "vanish"), f"{unit.name}: vanish, so as not to be attacked")
        if move:
            yield move[0]
        if unseen and frightens:
            victim = self.terror.chief_victim(end)
            yield Decision(Use(unit.id, "vanish"), f"{unit.name}: appear, to frighten {victim.name}")

    def in_another_shape(self) -> Iterator[Decision]:
        """He flies to within a throw of the best mark, and there takes his own shape."""
        unit, wing = self.unit, wing_of(self.view, self.unit)
        for enemy, _ in sorted(self.marks, key=lambda mark: -mark[1])[: 1 if wing else 0]:
            goal = on_table(self.view, self._short_of(enemy, self.range - 1))
            if math.dist(unit.block.centre, enemy.block.centre) > self.range:
                yield Decision(Use(unit.id, FLY, goal), f"{unit.name}: fly to within a throw of {enemy.name}")
                if math.dist(unit.block.centre, enemy.block.centre) > wing + NUMBERS.bolt_range:
                    return
        yield Decision(Use(unit.id, "own_shape"), f"{unit.name}: take his own shape, to work magic again")
