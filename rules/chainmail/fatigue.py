"""When a unit tires."""

from msgspec import Struct

from rules.chainmail.numbers import NUMBERS, PACKAGE
from rules.chainmail.troops import Troops
from rules.tables import read_table


class Run(Struct, frozen=True):
    """Unbroken effort."""

    moves: int
    """Turns of movement."""
    approach: int
    """The turns of movement that led up to a charge."""
    rounds: int
    """Of melee."""


RUNS = read_table(PACKAGE, "fatigue.csv", Run)


def tires(troops: Troops, run: Run) -> bool:
    stamina = NUMBERS.swiss_stamina if troops.has("swiss") else 1
    return any(
        run.moves >= it.moves * stamina
        and run.approach >= it.approach * stamina
        and run.rounds >= it.rounds * stamina
        for it in RUNS
    )
