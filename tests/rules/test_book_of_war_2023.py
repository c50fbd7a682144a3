"""The 2023 roster against the manual, and rules that no listed type shows in play."""

from pathlib import Path

import pytest

from rules.book_of_war import attack
from rules.book_of_war.attack import FigureContact
from rules.book_of_war.effects import Combatant
from rules.book_of_war.numbers import FAIR
from rules.book_of_war.troops import ROSTERS, troops_from

NUMBERS = "cost", "move", "armor", "health", "attacks", "damage"


def monster(abilities):
    row = {"name": "Beast", "cost": "9", "move": "9", "armor": "5", "health": "1", "abilities": abilities}
    return troops_from(row, 2023)


def test_the_manuals_tables_are_the_roster():
    manual = (Path(__file__).parents[2] / "docs/rules-book-of-war-2023.md").read_text(encoding="utf-8")
    for troops in ROSTERS[2023]:
        start = " | ".join(["", troops.name, *(f"{getattr(troops, column):g}" for column in NUMBERS)]).strip()
        line = next(line for line in manual.splitlines() if line.startswith(start))
        assert line.endswith(f"{troops.abilities.replace(';', ', ')} |")


@pytest.mark.parametrize(
    ("abilities", "opening", "need"),
    [("flight 24", False, 5), ("flight 24", True, 4), ("flight 30", False, 4)],
)
def test_a_long_flight_always_takes_the_rear(abilities, opening, need):
    flier, prey = Combatant("a", "A", monster(abilities), 1), Combatant("b", "B", monster(""), 1)
    assert attack.melee(flier, [FigureContact(prey)], True, FAIR, opening)[0].roll.pools[0].need == need


def test_a_multi_breath_needs_both_immunities():
    kinds = "immune fire", "immune poison", "immune fire; immune poison"
    assert [monster(kind).withstands("multi") for kind in kinds] == [False, False, True]
