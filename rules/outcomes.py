"""A roll's outcomes by name, faces that give a chosen one, and how many throws would fall."""

from collections import Counter
from itertools import product
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from rules import words
from rules.pools import AtMost, Check, Contest, Hits, Lookup, Stroke, Under
from rules.procedure import Roll, Rolled

FEW_DICE = 3
"""Every way in which so many dice can fall is looked through."""
ATTEMPTS, REROLLS = 20, 100
"""With more dice: fresh starts, and for each the rerolls that are allowed for each die."""


class RollOutcome(NamedTuple):
    result: int
    name: str
    chance: float


def is_attack(roll: Roll) -> bool:
    return any(isinstance(pool, Hits | Lookup | Stroke | Under | Contest) for pool in roll.pools)


def name_of(roll: Roll, result: int) -> str:
    """A result in words, such as "4 hits" or "fails"."""
    match roll.pools:
        case [Contest()]:
            return ("no effect", "drives back", "kills")[result]
        case [Stroke()]:
            return ("misses", "hits", "breaks the weapon")[result]
        case [Check() | AtMost()]:
            return ("fails", "passes")[result]
        case [Under(noun=noun), *_]:
            return words.count(result, noun)
        case [Check() | AtMost(), *_] if not is_attack(roll):
            return words.count(result, "pass", "passes")
    return words.count(result, "hit") if is_attack(roll) else f"{result} in all"


def outcomes_of(roll: Roll) -> list[RollOutcome]:
    """Every result that the dice can give, the lowest first."""
    chances = replace(roll, most=None).chances()
    return [RollOutcome(result, name_of(roll, result), chance) for result, chance in chances.items()]


def throw(roll: Roll, random: Random) -> Rolled:
    return Rolled(roll, tuple(random.randint(1, sides) for sides in roll.sides))


def faces_for(roll: Roll, result: int, random: Random) -> tuple[int, ...]:
    """Faces that give one of a roll's outcomes, and look as if they had been thrown."""
    sides = roll.sides
    if len(sides) <= FEW_DICE:
        ways = product(*(range(1, most + 1) for most in sides))
        return random.choice([faces for faces in ways if Rolled(roll, faces).result == result])
    for _ in range(ATTEMPTS):
        faces = throw(roll, random).faces
        miss = abs(Rolled(roll, faces).result - result)
        for _ in range(REROLLS * len(sides)):
            if not miss:
                return faces
            die = random.randrange(len(sides))
            rerolled = (*faces[:die], random.randint(1, sides[die]), *faces[die + 1 :])
            if (off := abs(Rolled(roll, rerolled).result - result)) <= miss:
                faces, miss = rerolled, off
    raise ValueError(f"no faces give {name_of(roll, result)}")


def tally_of(roll: Roll, throws: int, random: Random) -> Counter[int]:
    """How often each result comes up in so many throws."""
    return Counter(throw(roll, random).result for _ in range(throws))
