"""Older names."""

from collections.abc import Sequence

from board.engine.referee import Referee
from board.files.own_troops import read_own_troops as read_own_troops
from board.files.units import Catalogue
from rules.profiles import Profile


def read_troop(phrases: Sequence[str], referee: Referee, own: Sequence[Profile] = ()) -> Profile:
    return Catalogue(referee, own).troop(phrases)
