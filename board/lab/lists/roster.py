"""The troop types that a list can be made of, sorted by what they are for."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache

from board.engine.referee import Referee
from board.files.armies import Army
from board.files.kits import read_kit
from rules.profiles import Profile

USUAL_KITS = (
    "spear, leather",
    "spear, leather and shield",
    "mace, chain",
    "sword, chain and shield",
    "battle axe, chain and shield",
    "battle axe, berserker",
    "morning star, chain and shield",
    "flail, chain",
    "halberd, chain",
    "pike, leather",
    "sword, plate and shield",
    "two-handed sword, plate",
    "sling",
    "short bow, leather",
    "longbow, leather",
    "light crossbow, chain",
    "heavy crossbow, chain",
    "arquebus, leather",
    "spear, leather and shield, horse",
    "mace, chain and shield, horse",
    "lance, chain and shield, horse",
    "lance, plate and shield, horse",
    "horse bow, leather, horse",
)
"""At 1:1 there is no roster, so these stand in for one."""


class Role(StrEnum):
    FOOT = "Foot"
    SHOT = "Missile troops"
    HORSE = "Horse"
    ENGINE = "Engines"


@cache
def _usual_men() -> tuple[Profile, ...]:
    return tuple(map(read_kit, USUAL_KITS))


def roster_of(referee: Referee) -> Sequence[Profile]:
    return (*_usual_men(), *referee.roster) if referee.singly else referee.roster


def role_of(troop: Profile) -> Role:
    if troop.crew or not troop.cost:
        return Role.ENGINE
    if troop.mounted:
        return Role.HORSE
    return Role.SHOT if getattr(troop, "shooters", troop.range > 0) else Role.FOOT


def kindred(army: Army) -> list[Profile]:
    """The types that might take a place in this army."""
    known = (*roster_of(army.referee), *(unit.troop for unit in army.units))
    return [troop for troop in dict.fromkeys(known) if troop.cost]


def allowance(army: Army) -> float:
    """Its budget, unless it has none or has already spent more."""
    return max(army.budget or 0, army.points)
