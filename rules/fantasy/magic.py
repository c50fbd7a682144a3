"""The dice of magic: casting, countering, and living through a fire ball, lightning or breath."""

from enum import Enum
from typing import Literal

from rules.fantasy.combat import penalty_of
from rules.fantasy.tables import CASTING, GRADES, NUMBERS, SAVES, SPELLS, SpellRow
from rules.fantasy.traits import CreatureTraits
from rules.pools import Check, Line, Modifier, Total
from rules.procedure import Procedure, Roll

Peril = Literal["fire_ball", "lightning", "dragon_fire", "rock"]


class Casting(Enum):
    WORKS = "it works"
    DELAYED = "it will work next turn"
    FAILS = "it fails"


class BlastFate(Enum):
    UNHARMED = "unharmed"
    DRIVEN = "driven back"
    ROUTED = "put to flight"
    KILLED = "killed"


def casting_scores(grade: str, spell: SpellRow) -> tuple[int, int]:
    """The least total that works at once, and the most that fails."""
    row = CASTING[spell.complexity, grade]
    at_once, fails = row["immediate_at_least"], row["negated_at_most"]
    return 13 if at_once == "-" else int(at_once), 1 if fails == "-" else int(fails)


def cast(caster: str, grade: str, spell: SpellRow) -> Procedure[Casting]:
    at_once, fails = casting_scores(grade, spell)
    working = (
        Line(f"A {grade}, at complexity {spell.complexity}"),
        Line("Works at once on", f"{at_once}+" if at_once <= 12 else "no roll"),
        Line("Fails on", f"{fails} or less" if fails > 1 else "no roll"),
    )
    total = yield Roll(caster, "casting", (Total(dice=2, label="Casting roll", working=working),))
    return Casting.WORKS if total >= at_once else Casting.FAILS if total <= fails else Casting.DELAYED


def book_counter(grade: str, caster: str, wins_ties: bool) -> Check:
    gap = GRADES[grade].penalty - GRADES[caster].penalty
    weaker = Modifier("The weaker", -(max(0, gap) if gap else not wins_ties))
    return Check(
        dice=2, score=NUMBERS.counter, label="Counter-spell", modifiers=(weaker,) if weaker.value else ()
    )


def answers(own: SpellRow, spell: SpellRow) -> bool:
    """Whether, under the duel rule, one spell can be spent against another."""
    return own.key == spell.key or own.opposed in (spell.key, "all")


def duel_counter(grade: str, own: str, caster: str, spell: SpellRow) -> Check:
    modifiers = (
        Modifier("Higher grade", GRADES[caster].penalty - GRADES[grade].penalty),
        Modifier("Greater spell", SPELLS[own].complexity - spell.complexity),
    )
    kept = tuple(modifier for modifier in modifiers if modifier.value > 0)
    return Check(dice=2, score=NUMBERS.duel_counter, label=SPELLS[own].name, modifiers=kept)


def endure(
    name: str, nature: CreatureTraits, peril: Peril, easier: int = 0, occasion: str = ""
) -> Procedure[BlastFate]:
    """What comes to one figure. `easier` is the penalty of the grade that threw it."""
    if peril == "rock":
        return BlastFate.KILLED if nature.catapults else BlastFate.UNHARMED
    cell = SAVES[nature.saves_as or "any_other"][peril]
    if plain := {
        "killed": BlastFate.KILLED,
        "driven back": BlastFate.DRIVEN,
        "no effect": BlastFate.UNHARMED,
    }.get(cell):
        return plain
    named = Modifier("A lesser thrower", easier), Modifier(nature.grade.capitalize(), -penalty_of(nature))
    modifiers, purpose = tuple(modifier for modifier in named if modifier.value), f"saving roll/{occasion}"
    if cell == "giant roll":
        working = (
            Line("Unharmed on", f"{NUMBERS.giant_unharmed}+"),
            Line("Flees on", f"{NUMBERS.giant_driven - 1} or less"),
        )
        total = yield Roll(
            name, purpose, (Total(dice=2, label="Saving roll", modifiers=modifiers, working=working),)
        )
        return (
            BlastFate.UNHARMED
            if total >= NUMBERS.giant_unharmed
            else BlastFate.DRIVEN
            if total >= NUMBERS.giant_driven
            else BlastFate.ROUTED
        )
    save = Check(dice=2, score=int(cell.removeprefix("save ")), label="Saving roll", modifiers=modifiers)
    return BlastFate.UNHARMED if (yield Roll(name, purpose, (save,))) else BlastFate.KILLED
