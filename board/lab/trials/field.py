"""A field of random lists, for a list to be tried against all comers."""

from itertools import islice

from board.armies.random_army import random_army
from board.armies.roster import allowance
from board.files.armies import Army
from board.lab.win_record import derived_seed
from board.limits import MOST_SPENT
from board.table.errors import BadInput
from rules import words

FIELD_GAMES = 20
"""The usual games against each opponent, when there is a field of them."""
DRAWS = 20
"""The most lists that are drawn for each that is wanted."""


def is_fantastic(army: Army) -> bool:
    """Whether it has anything but ordinary troops."""
    return any(unit.troop.family for unit in army.units)


def random_field(army: Army, size: int, seed: int) -> tuple[Army, ...]:
    """Lists of the army's own allowance. An army with no fantastic troops meets none."""
    budget = min(MOST_SPENT, int(allowance(army)))
    drawn = (random_army(army.referee, budget, derived_seed(seed, "field", n)) for n in range(DRAWS * size))
    field = list(islice((rival for rival in drawn if is_fantastic(army) or not is_fantastic(rival)), size))
    if len(field) < size:
        raise BadInput(f"{words.count(budget, 'point')} will not buy a field of ordinary troops.")
    return tuple(
        rival._replace(name=f"{rival.name} (random {number})") for number, rival in enumerate(field, start=1)
    )
