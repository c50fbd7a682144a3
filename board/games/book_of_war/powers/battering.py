"""Monsters and magic against a castle: blows, stones, a wand's bolts and fiery breath."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import shapely

from board.bot.siege.layout import bars_the_way
from board.engine.events import Clashed, Delivery, Swept
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, Power, PowerButton, Suggestion
from board.engine.siege.damage import (
    can_be_damaged,
    damage,
    figures_touching,
    ignite,
    is_burning,
    strength_of,
    target_name,
)
from board.engine.siege.walls import castle_of
from board.engine.state import State, Unit
from board.games.book_of_war import counters
from board.games.book_of_war.hiding import give_away
from board.games.book_of_war.measure.volley import eyes_of, why_no_shot
from board.games.book_of_war.queries import SIGHT, added_to_member, hurried, members, troops_of, uses_left
from board.table.castle.structure import Structure
from board.table.geometry import Point, Pose, along, bearing, nearest_on_segment, turn_between
from board.table.sight import sight
from rules import words
from rules.book_of_war.numbers import NUMBERS
from rules.siege.numbers import DAMAGE

LEAST_DAMAGE = 2
"""A figure whose blows do less can't harm a structure."""


class WallBlow(NamedTuple):
    """One unit's attack on a structure. Nothing is rolled."""

    points: int
    deed: str
    """A template, with `{}` for the structure."""
    by: Unit
    """The unit, or its leader."""
    delivery: Delivery | None = None
    """None for blows."""
    ignites: bool = False


def _by_hand(state: State, unit: Unit, structure: Structure) -> Iterator[WallBlow]:
    troops, touching = troops_of(state, unit), figures_touching(state, unit).get(structure, 0)
    if touching and troops.damage >= LEAST_DAMAGE:
        yield WallBlow(troops.damage * touching, "{name} {batter} {}", unit)
    breath, wooden = troops.ability("breath"), structure.has_abatis or structure.burns
    fiery = breath and breath.kind == "fire" and uses_left(state, unit, "breath")
    if touching and fiery and wooden and not is_burning(state, structure):
        yield WallBlow(0, "{name} {breathe} fire on {}", unit, "breath", ignites=True)


def _in_sight(state: State, eye: Pose, structure: Structure, inches: float, arc: float) -> bool:
    face = castle_of(state).nearest_face(structure, eye.point)
    if face is None:
        return False
    mark = along(nearest_on_segment(eye.point, *face.ends), face.pose.forward, 0.05)
    ahead = abs(turn_between(eye.heading, bearing(eye.point, mark))) <= arc
    return (
        ahead
        and math.dist(eye.point, mark) <= inches
        and bool(sight(state.survey, SIGHT).sees(eye.point, [mark])[0])
    )


def _from_afar(state: State, unit: Unit, structure: Structure) -> Iterator[WallBlow]:
    troops = troops_of(state, unit)
    if troops.has("giant") and troops.rate and not why_no_shot(state, unit, unit):
        throwers = sum(
            _in_sight(state, eye, structure, troops.range, NUMBERS.arc) for eye in eyes_of(state, unit, unit)
        )
        if stones := throwers * troops.rate // (2 if unit.spent else 1):
            yield WallBlow(stones * DAMAGE["giant_rock"].damage, "{name} {throw} stones at {}", unit, "stone")
    for member in members(unit):
        free = not (member.get(counters.ATTACKED) or hurried(state, unit, member))
        if (
            troops_of(state, member).has("wand")
            and free
            and _in_sight(state, unit.block.pose, structure, NUMBERS.wand_range, 180)
        ):
            yield WallBlow(
                NUMBERS.wand_bolts * DAMAGE["lightning"].damage,
                "{name} {loose} bolts at {}",
                member,
                "lightning",
            )


def best_blow(state: State, unit: Unit, structure: Structure) -> WallBlow | None:
    if not can_be_damaged(structure) or structure.is_open:
        return None
    blows = *_by_hand(state, unit, structure), *_from_afar(state, unit, structure)
    return max(blows, key=lambda blow: (blow.ignites, blow.points), default=None)


class BatterPower(Power):
    key = "batter"

    def _blows(self, state: State, unit: Unit) -> dict[Structure, WallBlow]:
        near = castle_of(state).near(shapely.Point(unit.block.centre), NUMBERS.wand_range + unit.block.width)
        return {structure: blow for structure in near if (blow := best_blow(state, unit, structure))}

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if state.survey.castle is None or unit.side is state.setup.siege.holder:
            return None
        busy = unit.routed or state.foes(unit) or unit.get(counters.ATTACKED)
        if busy or not self._blows(state, unit):
            return None
        tip = "As its attack, with no roll. You can also drag it onto the wall."
        return PowerButton(self.key, "Batter", tip, ("Click the wall, tower or gate.",))

    def dropped_on(self, state: State, unit: Unit, point: Point) -> Use | None:
        on_structure = castle_of(state).structure_at(point) and not state.base_index.nearest(point, 0.01)
        return Use(unit.id, self.key, point) if on_structure else None

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        structure = castle_of(state).structure_at(use.at) if use.at else None
        if structure is None:
            raise Refusal("Point at a wall, a tower or a gate.")
        if (blow := best_blow(state, unit, structure)) is None:
            raise Refusal(state.say(unit, "{name} can't harm {} from there.", target_name(structure)))
        headline, start = state.say(blow.by, blow.deed, target_name(structure)), unit.block.pose.point
        cue = (
            Swept(start, (structure.outline,), delivery=blow.delivery) if blow.delivery else Clashed((start,))
        )

        def strike(play: Play) -> None:
            spent = added_to_member(unit, blow.by, counters.ATTACKED, True)
            play.put(added_to_member(spent, blow.by, counters.USED, {"breath": 1}) if blow.ignites else spent)
            give_away(play, unit.id, "by attacking")
            if blow.ignites:
                play.tell(unit.side, headline, cues=[cue])
                ignite(play, unit.side, structure.id)
            else:
                damage(play, unit.side, structure.id, blow.points, headline, [cue])

        left = strength_of(state, structure)
        turns = words.count(math.ceil(left / (blow.points or left)), "turn")
        note = "It catches fire" if blow.ignites else f"{blow.points} off its {left}: {turns} to go"
        return PlannedUse(strike, note, (structure.outline,), tint="fire")

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """At whatever would fall soonest."""
        for structure, blow in self._blows(state, unit).items():
            if not bars_the_way(state, unit, structure):
                continue
            share = 0.2 if blow.ignites else min(1.0, blow.points / strength_of(state, structure))
            worth = share * state.points(unit.side) / 3
            yield Suggestion(
                Use(unit.id, self.key, structure.centre),
                f"{unit.name}: batter {target_name(structure)}",
                worth,
            )
