"""Win tables, and the types that nobody need ever buy."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import tee
from typing import NamedTuple

from board.lab.duels.conditions import Conditions
from board.lab.duels.muster import check_affordable
from board.lab.duels.pairing import batches, fight_batch
from board.lab.win_record import WinRecord
from board.lab.workers import Workers
from rules.book_of_war.troops import BookOfWarTroop

UNFOUGHT = WinRecord()


class DominatedType(NamedTuple):
    """A type that is dominated, and the type that dominates it."""

    name: str
    by: str


class WinCell(NamedTuple):
    """One cell of a win table, as it is exported."""

    type: str
    against: str
    percent: float
    margin: float


class WinTable:
    """Each row's record against each column, by name. It may be read while it is being filled."""

    def __init__(self, rows: Iterable[str], columns: Iterable[str]) -> None:
        self.rows, self.columns = tuple(rows), tuple(columns)
        self._records: dict[tuple[str, str], WinRecord] = {}

    @property
    def square(self) -> bool:
        return set(self.rows) == set(self.columns)

    @cached_property
    def cells(self) -> list[tuple[str, str]]:
        """A type is not played against itself, unless nothing else was asked for."""
        every = [(row, column) for row in self.rows for column in self.columns]
        return [(row, column) for row, column in every if row != column] or every

    @cached_property
    def pairings(self) -> list[tuple[str, str]]:
        """The cells, less those that mirror an earlier one."""
        firsts: dict[frozenset[str], tuple[str, str]] = {}
        for cell in self.cells:
            firsts.setdefault(frozenset(cell), cell)
        return list(firsts.values())

    def add(self, row: str, column: str, record: WinRecord) -> None:
        total = self.record(row, column).merged(record)
        self._records[column, row] = total.reversed
        self._records[row, column] = total

    def record(self, row: str, column: str) -> WinRecord:
        return self._records.get((row, column), UNFOUGHT)

    def results(self) -> list[WinCell]:
        """The cells in which something has been fought."""
        return [
            WinCell(row, column, round(100 * record.win_rate, 2), round(100 * record.margin, 2))
            for row, column in self.cells
            if (record := self.record(row, column)).games
        ]

    def rate(self, row: str, column: str) -> float:
        return 0.5 if row == column else self.record(row, column).win_rate

    def wins(self, row: str) -> int:
        return sum(self.rate(row, column) > 0.5 for column in self.columns)

    def mean(self, row: str) -> float:
        rates = [
            self.rate(row, column)
            for column in self.columns
            if column != row and self.record(row, column).games
        ]
        return sum(rates) / len(rates) if rates else 0.5

    @property
    def margin(self) -> float:
        """The widest of its cells' margins."""
        return max((record.margin for record in list(self._records.values()) if record.games), default=0.5)

    @property
    def decisive(self) -> bool:
        """Whether it can say which types are dominated: each has met all the others."""
        return (
            self.square
            and len(self.rows) > 1
            and all(self.record(*pairing).games for pairing in self.pairings)
        )

    def dominated(self) -> list[DominatedType]:
        return eliminate(self.rows, self.rate) if self.decisive else []


def eliminate(names: Sequence[str], rate: Callable[[str, str], float]) -> list[DominatedType]:
    """Strikes out, in turn, each type that another matches against all that remain, and beats against one."""
    rates = {name: {other: rate(name, other) for other in names} for name in names}
    left, dominated = list(names), []

    def outdoes(better: str, worse: str) -> bool:
        own, other = rates[better], rates[worse]
        return all(own[rival] >= other[rival] for rival in left) and any(
            own[rival] > other[rival] for rival in left
        )

    while found := next((DominatedType(name, by) for name in left for by in left if outdoes(by, name)), None):
        left.remove(found.name)
        dominated.append(found)
    return dominated


def fill(
    table: WinTable,
    troops: Sequence[BookOfWarTroop],
    conditions: Conditions,
    duels: int,
    seed: int,
    workers: Workers,
) -> Iterator[int]:
    """Yields the size of each batch as it is added."""
    check_affordable(troops, conditions)
    named = {troop.name: troop for troop in troops}
    sent, kept = tee(
        batch
        for row, column in table.pairings
        for batch in batches(named[row], named[column], conditions, duels, seed)
    )
    for batch, record in zip(kept, workers.map(fight_batch, sent), strict=True):
        table.add(batch.first.name, batch.second.name, record)
        yield batch.duels
