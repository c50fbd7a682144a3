"""The numbers of the simultaneous turn. The file's third column says how sure each is."""

from msgspec import Struct

from rules.chainmail.numbers import PACKAGE
from rules.tables import read_numbers


class WrittenOrderNumbers(Struct, frozen=True):
    pause_at: float
    countercharge_share: float
    ward_within: float
    both_charging_foot: int
    both_charging_horse: int
    ticks: int
    same_moment: float
    men_stop_within: float


WRITTEN = read_numbers(PACKAGE, "written-orders.csv", WrittenOrderNumbers)
