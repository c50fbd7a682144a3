"""Flying, landing, and carrying a passenger."""

import dataclasses
import math
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.events import Marched, Put, Remove
from board.engine.movement.leaping import alongside, landing, pounce
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerButton, PowerRange, Suggestion
from board.engine.state import State, Unit
from board.games.chainmail import counters, hooks
from board.games.chainmail.fantasy.queries import creature_traits_of, unit_at, within, worth
from board.games.chainmail.hooks import TableRule, own_rules
from board.games.chainmail.powers import ChainmailPower, PowerTiming, kind_of, point_of
from board.games.chainmail.queries import body_of, nearest_enemies, refreshed
from board.games.chainmail.scale import scale_of
from board.table.block import Block
from board.table.contact import distance, touches
from board.table.geometry import Point, between
from board.table.terrain import MASONRY
from rules import words
from rules.fantasy.combat import can_hurt
from rules.fantasy.tables import NUMBERS

FLY, LAND, CARRY = "fly", "land", "carry"
ALOFT = "are in the air, and can move only by flying"


class Flown(NamedTuple):
    block: Block
    aloft: bool
    quarry: Unit | None
    inches: float

    @property
    def note(self) -> str:
        return f"Fly {words.inches(self.inches)}" + (f" and attack {self.quarry.name}" if self.quarry else "")

    def headline(self, state: State, unit: Unit) -> str:
        inches = words.inches(self.inches)
        if self.quarry:
            return state.say(unit, "{name} {fly} {} and {attack} {}", inches, self.quarry.name)
        return state.say(unit, "{name} {fly} {}", inches)


def wing_of(state: State, unit: Unit) -> float:
    """The inches that it can fly now."""
    return max(0.0, creature_traits_of(state, unit).fly * hooks.speed_of(state, unit) - unit.spent)


def why_no_flight(state: State, unit: Unit) -> str:
    grounded = replace(unit, aloft=False) if creature_traits_of(state, unit).fly else unit
    reasons = (
        (not creature_traits_of(state, unit).fly, "can't fly"),
        (
            unit.get(counters.FLEW) or unit.get(counters.CHARGING) or not wing_of(state, unit),
            "have moved this turn",
        ),
        (state.foes(unit), "are in melee"),
        (unit.get(counters.GROUNDED) >= state.clock.turn, "must spend this turn on the ground"),
    )
    own = next((state.subject(unit).does(f"{reason}.") for holds, reason in reasons if holds), None)
    return own or scale_of(state).movement.planner.halt(state, grounded) or ""


def flight_to(state: State, unit: Unit, goal: Point, pointer: Point | None = None) -> Flown:
    """At an enemy under the pointer, if it can get there. Otherwise toward a goal for its centre."""
    field, inches = scale_of(state).field(state, unit), wing_of(state, unit)
    field = dataclasses.replace(field, barred=field.barred - MASONRY)
    if any(hook.contrary(state, unit) for hook in hooks.hooks_on(state, unit)):
        goal, pointer = between(goal, unit.block.centre, 2), None
    enemy = unit_at(state, pointer or goal, unit.side)
    enemy = enemy if enemy and enemy.side is not unit.side else None
    if enemy and (block := pounce(field, unit.block, enemy.block, inches, pointer or goal)):
        if not touches(block, enemy.block):  # it has met a hidden unit
            return Flown(block, True, None, math.dist(block.centre, unit.block.centre))
        return Flown(
            block,
            enemy.aloft or _always_aloft(state, unit),
            enemy,
            math.dist(block.centre, unit.block.centre),
        )
    if block := landing(field, unit.block, goal, inches):
        return Flown(block, True, None, math.dist(block.centre, unit.block.centre))
    raise Refusal(state.say(unit, "{name} {have} no room there."))


def fly(play: Play, unit: Unit, flown: Flown, headline: str = "") -> None:
    spent = unit.spent + creature_traits_of(play.state, unit).fly
    moved = (
        replace(unit, block=flown.block, aloft=flown.aloft, spent=spent)
        .set(counters.MOVED, True)
        .set(counters.FLEW, True)
    )
    track = unit.block.pose, flown.block.pose
    headline = headline or flown.headline(play.state, unit)
    play.tell(unit.side, headline, Put(moved), cues=[Marched(unit.id, track)])
    if flown.quarry:
        scale_of(play.state).engage(play, unit.id)


def come_down(play: Play, unit: Unit, why: str = "") -> None:
    play.tell(unit.side, play.state.say(unit, "{name} {land}"), Put(replace(unit, aloft=False)), outcome=why)
    if not unit.hidden:
        scale_of(play.state).engage(play, unit.id)


def _swoop_worth(state: State, unit: Unit, enemy: Unit) -> float:
    """Roughly what a round of melee would gain."""
    own, other = body_of(state, unit), body_of(state, enemy)
    if not can_hurt(own, other) or hooks.parted(state, replace(unit, aloft=enemy.aloft), enemy):
        return 0.0
    return (
        2.0
        + worth(state, enemy) * min(enemy.figures, own.nature.figures) / 4
        - worth(state, unit) / 8 * can_hurt(other, own)
    )


class Fly(ChainmailPower):
    timing, for_illusions = PowerTiming.MOVE, True

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        tip = f"Up to {words.inches(wing_of(state, unit))}, over everything. A long drag does the same"
        return PowerButton(
            FLY,
            "Fly",
            tip,
            ("Click where to fly, or an enemy to fall on.",),
            why_not=why_no_flight(state, unit),
        )

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        flight = flight_to(state, unit, point_of(use), use.to)
        outlines = (flight.block.frame.outline,)
        return PlannedUse(lambda play: fly(play, unit, flight), flight.note, outlines, tint="holy")

    def reach(self, state: State, unit: Unit) -> float:
        return wing_of(state, unit)

    def holds_up_phase(self, state: State, unit: Unit) -> bool:
        return True

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """A dragon with breath left hovers over its prey. Others fall on it, or fly toward it."""
        if any(hook.why_stay(state, unit) for hook in hooks.hooks_on(state, unit)):
            return
        nature, wing = creature_traits_of(state, unit), wing_of(state, unit)
        breath = nature.number("breath") if unit.get(counters.BREATHS) < NUMBERS.breaths else 0
        enemies = nearest_enemies(state, unit)
        prey = (
            [
                enemy
                for enemy in enemies
                if not state.foes(enemy) and not creature_traits_of(state, enemy).fantastic
            ]
            if breath
            else []
        )
        aims = [
            (self._hover(unit, other, breath), 5.0, state.say(other, "{name} {are} ripe for its breath"))
            for other in prey[:1]
        ]
        gains = [
            (enemy, gain) for enemy in enemies[:5] if not aims and (gain := _swoop_worth(state, unit, enemy))
        ]
        aims += [
            (other.block.centre, max(1.0, gain), f"It can fall on {other.name}")
            for other, gain in gains
            if distance(unit.block, other.block) < wing - unit.block.depth
        ]
        aims += [(other.block.centre, 0.5, f"Flying toward {other.name}") for other, _ in gains[:1]]
        for point, gain, why in aims:
            with suppress(Refusal):
                flight_to(state, unit, point)
                yield Suggestion(Use(unit.id, FLY, point), why, gain)

    def _hover(self, unit: Unit, prey: Unit, breath: float) -> Point:
        """Off its nearer end, so as to rake its length."""
        frame, off = prey.block.frame, breath / 4 + unit.block.depth
        ends = [frame.pose.at(side * (frame.width / 2 + off), -frame.depth / 2) for side in (-1, 1)]
        ahead = between(
            prey.block.centre,
            unit.block.centre,
            (frame.depth / 2 + off) / math.dist(prey.block.centre, unit.block.centre),
        )
        end = min(ends, key=lambda other: math.dist(other, unit.block.centre))
        return end if frame.width > frame.depth else ahead


class Land(ChainmailPower):
    timing, for_illusions = PowerTiming.MOVE, True

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        why_not = "Not in melee." if state.foes(unit) else ""
        landing_flier = unit.aloft and not _always_aloft(state, unit)
        return (
            PowerButton(LAND, "Land", "It comes down where it is", why_not=why_not) if landing_flier else None
        )

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        return PlannedUse(partial(self._land, unit))

    def _land(self, unit: Unit, play: Play) -> None:
        come_down(
            play,
            unit.set(counters.MOVED, True).set(counters.FLEW, True).set(counters.HALTED, "have just landed"),
        )


class OfTheAir(TableRule):
    always_aloft = True


def _always_aloft(state: State, unit: Unit) -> bool:
    return any(rule.always_aloft for rule in own_rules(state, unit))


class AirAndGround(TableRule):
    def parted(self, state: State, unit: Unit, enemy: Unit) -> bool:
        return unit.aloft != enemy.aloft and not any(_always_aloft(state, other) for other in (unit, enemy))


class Winged(TableRule):
    def why_still(self, state: State, unit: Unit) -> str | None:
        return ALOFT if unit.aloft else "have flown this turn" if unit.get(counters.FLEW) else None

    def move_begins(self, play: Play, unit: Unit) -> None:
        most = creature_traits_of(play.state, unit).turns_aloft
        if most and unit.get(counters.TURNS_ALOFT) >= most:
            tired = unit.without(counters.TURNS_ALOFT).set(counters.GROUNDED, play.state.clock.turn)
            come_down(play, tired, f"{words.count(most, 'turn')} in the air is the most")

    def turn_ends(self, play: Play, unit: Unit) -> None:
        play.put(unit.set(counters.TURNS_ALOFT, unit.get(counters.TURNS_ALOFT) + 1 if unit.aloft else 0))


class Carry(ChainmailPower):
    timing = PowerTiming.MOVE

    def _riders(self, state: State, unit: Unit) -> list[Unit]:
        near = (
            other
            for other in within(state, unit, NUMBERS.touch)
            if other.side is unit.side and other.figures == 1
        )
        return [
            other
            for other in near
            if max(other.block.base) <= 1 and not (other.aloft or other.phantom or state.foes(other))
        ]

    def range_of(self, state: State, unit: Unit) -> PowerRange:
        return PowerRange(unit.block.frame.outline, 0.0 if unit.leader else NUMBERS.touch)

    def _place(self, state: State, unit: Unit, rider: Unit) -> Block | None:
        field = scale_of(state).field(state, rider)
        return next(
            filter(field.fits, (block.spun(180) for block in alongside(rider.block, unit.block))), None
        )

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        why_not = "It must land first." if unit.aloft else ""
        if unit.leader:
            if not (why_not or self._place(state, unit, unit.leader)):
                why_not = "There is no room."
            return PowerButton(CARRY, "Set down", f"{unit.leader.name} gets off", why_not=why_not)
        kinds = tuple((f"{CARRY}/{rider.id}", rider.name) for rider in self._riders(state, unit))
        if not (why_not or kinds):
            why_not = "No single man-sized friend is within an inch."
        return PowerButton(
            CARRY, "Pick up", "He can't fight in the air, and shares its fate", kinds=kinds, why_not=why_not
        )

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        return PlannedUse(partial(self._pick_up_or_set_down, unit, use))

    def _pick_up_or_set_down(self, unit: Unit, use: Use, play: Play) -> None:
        if (rider := unit.leader) and (block := self._place(play.state, unit, rider)):
            down = (
                replace(rider, block=block, hidden=False)
                .set(counters.MOVED, True)
                .set(counters.HALTED, "have just been set down")
            )
            play.tell(
                unit.side,
                play.state.say(unit, "{name} {set} down {}", rider.name),
                Put(replace(unit, leader=None)),
                Put(down),
            )
        else:
            rider = play[kind_of(use)]
            carried = refreshed(rider).without(counters.UNSEEN)
            play.tell(
                unit.side,
                play.state.say(unit, "{name} {take} up {}", rider.name),
                Remove(rider.id),
                Put(replace(unit, leader=carried)),
            )
