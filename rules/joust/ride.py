"""One ride, and the joust that is made of up to three."""

from typing import NamedTuple

from msgspec import Struct

from rules import words
from rules.tables import read_numbers, read_rows, read_table


class JoustNumbers(Struct, frozen=True):
    rides: int
    draws: int


class RideResult(Struct, frozen=True):
    """One letter of the matrix."""

    code: str
    short: str
    telling: str
    points_to_striker: int
    points_to_target: int
    must_take_steady_seat: str = ""


PACKAGE = "rules.joust"
NUMBERS = read_numbers(PACKAGE, "numbers.csv", JoustNumbers)
RESULTS = {result.code: result for result in read_table(PACKAGE, "results.csv", RideResult)}
MATRIX = {row.pop("aim"): row for row in read_rows(PACKAGE, "matrix.csv")}
SEATS_FOR = {aim: tuple(row.pop("own_positions_allowed").split()) for aim, row in MATRIX.items()}
AIMS, SEATS = tuple(MATRIX), tuple(MATRIX["helm"])
STEADY = "steady_seat"
BROKEN, HELM, INJURED, UNHORSED = "BHIU"


def spoken(name: str) -> str:
    return name.replace("_", " ").title()


class Course(NamedTuple):
    """What a knight chooses in secret."""

    aim: str
    seat: str


def why_illegal(course: Course, shaken: bool) -> str | None:
    """A knight is shaken if he broke his lance or lost his helm in the last ride."""
    if shaken and course.seat != STEADY:
        return f"After a broken lance or a lost helm, a knight must take {spoken(STEADY)}."
    if course.seat not in SEATS_FOR[course.aim]:
        return f"A knight who aims at {spoken(course.aim)} can't take {spoken(course.seat)}."
    return None


def courses(shaken: bool = False) -> list[Course]:
    return [course for aim in AIMS for seat in SEATS if not why_illegal(course := Course(aim, seat), shaken)]


class Ride(NamedTuple):
    """The two knights are numbered 0 and 1."""

    courses: tuple[Course, Course]

    def strike(self, knight: int) -> str:
        """The letters for what a knight's lance does. All of them happen."""
        return MATRIX[self.courses[knight].aim][self.courses[1 - knight].seat]

    def points(self, knight: int) -> int:
        dealt = sum(RESULTS[code].points_to_striker for code in self.strike(knight))
        return dealt + sum(RESULTS[code].points_to_target for code in self.strike(1 - knight))

    def suffers(self, knight: int, code: str) -> bool:
        return code in self.strike(1 - knight)

    def shaken(self, knight: int) -> bool:
        roles = ("striker", self.strike(knight)), ("target", self.strike(1 - knight))
        return any(RESULTS[code].must_take_steady_seat == role for role, codes in roles for code in codes)

    def telling(self, knight: int) -> str:
        """All that goes into his points for the ride."""
        told = words.listed([RESULTS[code].telling for code in self.strike(knight)])
        return f"{told}; is injured" if self.suffers(knight, INJURED) else told


class Joust(NamedTuple):
    rides: tuple[Ride, ...] = ()

    def shaken(self, knight: int) -> bool:
        return bool(self.rides) and self.rides[-1].shaken(knight)

    def suffers(self, knight: int, code: str) -> bool:
        return any(ride.suffers(knight, code) for ride in self.rides)

    def points(self, knight: int) -> int:
        return sum(ride.points(knight) for ride in self.rides)

    @property
    def over(self) -> bool:
        return len(self.rides) >= NUMBERS.rides or self.suffers(0, UNHORSED) or self.suffers(1, UNHORSED)

    @property
    def winner(self) -> int | None:
        """A knight who alone keeps his seat, or else the one with more points. None in a draw."""
        first, second = ((not self.suffers(knight, UNHORSED), self.points(knight)) for knight in (0, 1))
        return None if first == second else int(second > first)

    def after(self, first: Course, second: Course) -> "Joust":
        if self.over:
            raise ValueError("The joust is over.")
        for knight, course in enumerate((first, second)):
            if reason := why_illegal(course, self.shaken(knight)):
                raise ValueError(reason)
        return Joust((*self.rides, Ride((first, second))))
