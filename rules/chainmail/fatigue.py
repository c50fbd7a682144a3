"""When a unit tires."""

from msgspec import Struct

from rules.chainmail.numbers import NUMBERS, PACKAGE
from rules.chainmail.troops import ChainmailTroop
from rules.tables import read_table


class Exertion(Struct, frozen=True):
    """Unbroken effort."""

    moves: int
    """Turns of movement."""
    approach: int
    """The turns of movement that led up to a charge."""
    rounds: int
    """Of melee."""


RUNS = read_table(PACKAGE, "fatigue.csv", Exertion)


def stamina(troops: ChainmailTroop) -> int:
    """What each run is multiplied by."""
    return NUMBERS.swiss_stamina if troops.has("swiss") else 1


def tires(troops: ChainmailTroop, run: Exertion) -> bool:
    times = stamina(troops)
    return any(
        run.moves >= exertion.moves * times
        and run.approach >= exertion.approach * times
        and run.rounds >= exertion.rounds * times
        for exertion in RUNS
    )
