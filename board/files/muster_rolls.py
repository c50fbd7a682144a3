"""Filling in a unit's muster roll, for a list, the builder or the editor. A refusal is a BadInput."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from board.engine.muster_roll import NamedCharacter
from board.engine.setting_up import Recruits
from board.limits import MOST_CHARACTERS, MOST_FIGURES, MOST_HIT_POINTS
from board.table.errors import BadInput
from rules import words


def creatures_in(unit: Recruits) -> int:
    return unit.head_count or unit.figures * unit.troop.creatures_per_figure()


def least_head_count(unit: Recruits) -> int:
    """The fewest creatures that make a figure."""
    return math.ceil(unit.troop.creatures_per_figure() / 2)


def mustered_from(unit: Recruits, head_count: int) -> Recruits:
    troop = unit.troop
    if troop.alone or troop.crew:
        raise BadInput(f"each {troop.noun.one} is a unit, so give their number and no head count.")
    if head_count < least_head_count(unit):
        raise BadInput(
            f"a figure of {troop.unit_name} takes at least {least_head_count(unit)} creatures, "
            f"and there {'is' if head_count == 1 else 'are'} only {head_count}."
        )
    return unit.with_head_count(head_count)


def is_one_creature(unit: Recruits) -> bool:
    return creatures_in(unit) == 1


def with_hit_points(unit: Recruits, hit_points: int, input_warnings: list[str]) -> Recruits:
    if is_one_creature(unit):
        return unit.with_roll(hit_points=hit_points)
    input_warnings.append("hit points are kept only for a single figure, so they are not used.")
    return unit


class RollNumber(NamedTuple):
    """A number of a unit's roll that the builder and the editor offer."""

    label: str
    value: int
    changed: Callable[[int], Recruits]
    """The unit with another value, or the nearest that it may have."""


def roll_number(unit: Recruits) -> RollNumber | None:
    """Its head count, or a single figure's hit points."""

    def counted(count: int) -> Recruits:
        most = MOST_FIGURES * unit.troop.creatures_per_figure()
        return unit.with_head_count(max(least_head_count(unit), min(count, most)))

    def hardy(hit_points: int) -> Recruits:
        return unit.with_roll(hit_points=max(0, min(hit_points, MOST_HIT_POINTS)))

    if unit.troop.creatures_per_figure() > 1 and not unit.troop.crew:
        return RollNumber("Head count", creatures_in(unit), counted)
    return RollNumber("Hit points", unit.muster_roll.hit_points, hardy) if is_one_creature(unit) else None


def can_hold_characters(unit: Recruits, more: int) -> bool:
    room = 0 if unit.troop.alone else min(MOST_CHARACTERS, creatures_in(unit))
    return len(unit.muster_roll.characters) + more <= room


def with_characters(unit: Recruits, characters: Sequence[NamedCharacter]) -> Recruits:
    """With some more of its men named."""
    if unit.troop.alone:
        raise BadInput(f"{unit.name or unit.troop.noun.one} stands alone, and has no men to name.")
    if not can_hold_characters(unit, len(characters)):
        most = words.count(min(MOST_CHARACTERS, creatures_in(unit)), "character")
        raise BadInput(f"this unit can name at most {most} among its men.")
    return unit.with_roll(characters=(*unit.muster_roll.characters, *characters))


def with_roll_fitted(unit: Recruits) -> Recruits:
    """After a change of size or type, without whatever its muster roll can no longer hold."""
    roll = unit.muster_roll
    return unit.with_roll(
        head_count=unit.head_count,
        hit_points=roll.hit_points if is_one_creature(unit) else 0,
        characters=roll.characters[: creatures_in(unit)],
    )


def halves(unit: Recruits) -> tuple[Recruits, Recruits]:
    """The greater first. Its head count is shared out, and so are its named men."""
    if unit.head_count:
        first, second = (unit.with_head_count((unit.head_count + odd) // 2) for odd in (1, 0))
    else:
        sizes = ((unit.figures + odd) // 2 for odd in (1, 0))
        first, second = (
            unit._replace(figures=size, files=unit.files and min(unit.files, size)) for size in sizes
        )
    men = unit.muster_roll.characters
    return first.with_roll(characters=men[::2]), second.with_roll(characters=men[1::2])
