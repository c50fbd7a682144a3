"""Catapults and cannon: how often they fire, and where the shot goes."""

from typing import NamedTuple

from rules.chainmail.numbers import NUMBERS, PACKAGE
from rules.chainmail.troops import ROSTER, Engine
from rules.pools import Total
from rules.procedure import Procedure, Roll
from rules.tables import read_rows

DRIFT = {int(row["die"]): float(row["offset_inches_right"]) for row in read_rows(PACKAGE, "cannon-drift.csv")}
LEAST_LOB = max(troops.engine.range_min for troops in ROSTER if troops.engine)
"""A bombard that fires indirectly has the heavy catapult's minimum range."""


class RodBand(NamedTuple):
    """A length of a cannon's rod, in inches from the muzzle."""

    start: float
    end: float
    long: bool
    """Black, which kills on a call of long; otherwise white."""


def bands(engine: Engine) -> list[RodBand]:
    found, start = [], 0.0
    for band in engine.rod_bands.split():
        found.append(RodBand(start, start := start + float(band[1:]), band[0] == "B"))
    return found


def turns_per_shot(engine: Engine, crew: int) -> int:
    return engine.turns_per_shot + max(0, NUMBERS.crew - crew)


def scatter(unit: str) -> Procedure[float]:
    """The inches by which a lobbed shot is long, or if negative short."""
    over = yield Roll(unit, "the over die", (Total(dice=1, label="Over"),))
    under = yield Roll(unit, "the under die", (Total(dice=1, label="Under"),))
    return 0 if over == under else over if over > under else -under


def drift(unit: str) -> Procedure[float]:
    """The inches by which the far end of a cannon's rod swings to the right."""
    return DRIFT[(yield Roll(unit, "drift", (Total(dice=1, label="Drift"),)))]
