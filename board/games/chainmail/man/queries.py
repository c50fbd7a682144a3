"""Reading the state in terms of single men: their kit, their condition, and who is within a sword's reach."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import shapely

from board.engine.assault.counters import AT_THE_PARAPET
from board.engine.assault.crews import ridden_by
from board.engine.assault.wall_fights import reach_from_equipment
from board.engine.state import State, Unit, once_a_position
from board.games.chainmail import counters, hooks
from board.games.chainmail.ground_costs import IMPASSABLE, heights_barred
from board.games.chainmail.queries import body_of
from board.table.contact import distance
from board.table.obstacles import Obstacles
from board.table.terrain import Ground
from rules import words
from rules.fantasy.champions import enchanted
from rules.grammar import Subject
from rules.man.first_blow import Quarter
from rules.man.men import Gear, Man
from rules.man.strokes import Fighter, System
from rules.man.tables import NUMBERS
from rules.profiles import Profile

WALLS = frozenset({Ground.WALL, Ground.BUILDING})
PLANKING = frozenset({Ground.BRIDGE})
OFF_THE_LADDER = 4.0
"""The most inches by which a climber's base may be from his ladder's head."""
BARRED = IMPASSABLE | WALLS


class DuelOptions(NamedTuple):
    """The options that bear on a round between two men."""

    system: System
    longer_keeps_first: bool
    any_saved_breaks: bool


def duel_options(options: Mapping[str, str]) -> DuelOptions:
    return DuelOptions(
        System(options["man_combat"]),
        options["later_first_blow"] == "higher",
        options["parry_break"] == "any_saved",
    )


def as_man(troop: Profile) -> Man:
    assert isinstance(troop, Man)
    return troop


def gear_of(state: State, unit: Unit) -> Gear:
    return as_man(state.troop(unit)).gear


def system_of(state: State) -> System:
    return System(state.setup.options["man_combat"])


def life_left(unit: Unit) -> int:
    """0 for a man who has been shot, and stays only until all of the phase's shots are made."""
    return max(0, (unit.get(counters.LIFE) or 1) - unit.hits)


def is_stunned(state: State, unit: Unit) -> bool:
    return unit.get(counters.STUNNED) >= max(1, state.clock.turn)


def is_above(state: State, unit: Unit) -> bool:
    """On a castle's wall or stairs, or on planking, as which a map with no castle draws its ramparts."""
    if (castle := state.survey.castle) and (state.level_of(unit) or castle.stair_at(unit.block.centre)):
        return True
    near = state.survey.any_within(unit.block.extent, PLANKING)
    return near and bool(shapely.contains_xy(state.survey.area(PLANKING), *unit.block.centre))


@once_a_position
def fighter_of(state: State, unit: Unit) -> Fighter:
    slow = unit.get(counters.SLOW)
    fighter = Fighter(
        unit.id,
        unit.name,
        gear_of(state, unit),
        life_left(unit),
        is_stunned(state, unit),
        slow,
        is_above(state, unit),
        helpless=unit.get(AT_THE_PARAPET) == max(1, state.clock.turn),
    )
    if fighter.gear.hand == "pike" and (ladder := ridden_by(state, unit)) and ladder.is_raised:
        fighter = fighter._replace(gear=fighter.gear.broken())
    if not state.setup.has_creatures:
        return fighter
    return enchanted(fighter, body_of(state, unit), state.setup.options.get("magic_sword_man") == "third_die")


def is_monster(troop: Profile) -> bool:
    """Whether its fights are affrays, not duels."""
    nature = as_man(troop).creature_traits
    return nature.fantastic or not nature.kit


def is_monstrous(state: State, unit: Unit) -> bool:
    return is_monster(state.troop(unit))


def barred(troop: Profile) -> frozenset[str]:
    return BARRED | heights_barred(as_man(troop))


def field_of(state: State, unit: Unit) -> Obstacles:
    return state.field(unit, barred(state.troop(unit)))


def can_reach(state: State, one: Unit, other: Unit) -> bool:
    if other.hidden or hooks.parted(state, one, other):
        return False
    if state.equipment and (over_the_wall := reach_from_equipment(state, one, other)) is not None:
        return over_the_wall
    inches = apart(one, other)
    # Bases are measured only when their centres leave it in doubt.
    if inches > NUMBERS.melee_range + 1 and distance(one.block, other.block) > NUMBERS.melee_range + 1e-6:
        return False
    if (castle := state.survey.castle) and castle.parts(one.block.centre, other.block.centre):
        return state.level_of(one) != state.level_of(other) and state.on_a_level(one, other)
    return not state.survey.meets(WALLS, one.block.centre, other.block.centre)


def apart(one: Unit, other: Unit) -> float:
    return math.dist(one.block.centre, other.block.centre)


@once_a_position
def in_reach(state: State, unit: Unit) -> list[Unit]:
    """The enemies with whom a man is in melee, the nearest first."""
    climbing = any(piece.climbers for piece in state.equipment.values())
    inches = NUMBERS.melee_range + (OFF_THE_LADDER if climbing else 0.01)
    near = (state.units[name] for name in state.base_index.within(unit.block.bounds(inches)))
    enemies = [other for other in near if other.side is not unit.side and can_reach(state, unit, other)]
    return sorted(enemies, key=lambda enemy: apart(unit, enemy))


def off_the_nose(unit: Unit, other: Unit) -> float:
    """The degrees to a man's right at which another stands."""
    right, ahead = unit.block.pose.local(other.block.centre)
    return math.degrees(math.atan2(right, ahead + unit.block.depth / 2))


def quarter_of(striker: Unit, target: Unit) -> Quarter:
    degrees = off_the_nose(target, striker)
    return "rear" if abs(degrees) > 135 + 1e-6 else "left" if degrees < -45 - 1e-6 else "front"


def so_many(state: State, number: int, verb: str = "") -> str:
    """ "3 men move". With creatures on the table they are figures."""
    one, many = ("figure", "figures") if state.setup.has_creatures else ("man", "men")
    subject = Subject(words.count(number, one, many), "he" if number == 1 else "they")
    return subject.does(verb) if verb else subject.name
