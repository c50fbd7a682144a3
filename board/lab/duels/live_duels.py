"""The lab's duels: the table, one match-up or one price, worked at in short steps between frames."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from board.files.my_types import OWN_HEADING, MyTypes
from board.files.names import key_of
from board.lab.duels.conditions import GROUNDS, Conditions
from board.lab.duels.live_table import Group, LiveTable, run_for
from board.lab.duels.muster import check_affordable
from board.lab.duels.pairing import Batch, duel, fight_batch
from board.lab.duels.price import PRICE_DUELS, PriceSearch, PricingBasis
from board.lab.duels.troop_set import TroopSet
from board.lab.win_record import WinRecord
from board.table.errors import BadInput
from rules.book_of_war.troops import ADVANCED, ROSTERS, BookOfWarTroop

PASSES = (1_000, 9_000, 10_000)
"""The duels added to each cell on each pass, so that the whole table shows before any of it is exact."""
BAR_DUELS = 10_000
BUDGET_BANDS = ((20, 50), (50, 100), (100, 200), (200, 500))
WIDEST = 50
"""More types than this are tabled against the base set, and not against each other."""
HISTORICAL = "Historical"


class Breakdown:
    """One match-up, with the ground, the weather and the budget each held at one value in turn."""

    def __init__(
        self, pair: tuple[BookOfWarTroop, BookOfWarTroop], conditions: Conditions, seed: int
    ) -> None:
        self.pair, self.conditions, self.seed = pair, conditions, seed
        weathers = [weather.name for weather in pair[0].edition.weathers]
        self.cases: dict[str, dict[str, Conditions]] = {
            "Ground": {ground.capitalize(): conditions.on(ground) for ground in GROUNDS},
            "Weather": {weather.capitalize(): conditions.under(weather) for weather in weathers},
            "Budget": {"{}–{}".format(*band): conditions._replace(budget=band) for band in BUDGET_BANDS},
        }
        self.records: dict[str, WinRecord] = {}

    def steps(self) -> Iterator[None]:
        for cases in self.cases.values():
            for label, conditions in cases.items():
                try:
                    self.records[label] = duel(*self.pair, BAR_DUELS, self.seed, conditions)
                except BadInput:  # too many figures at this budget: its bar stays empty
                    continue
                yield


class LiveDuels(LiveTable):
    """A live table of Book of War duels, with the player's own types."""

    def __init__(self, store: MyTypes, seed: int) -> None:
        self.troop_set = TroopSet.in_store(store)
        super().__init__(store.referee, store, seed)
        self.conditions = Conditions.usual(self.troop_set.year)
        self.breakdown: Breakdown | None = None
        self.price_search: PriceSearch | None = None
        self._jobs: list[Iterator[object]] = []
        self.lay_out(self.group)

    def groups(self) -> Mapping[str, Group]:
        troop_set = self.troop_set
        base, own = troop_set.base, list(troop_set.own)
        solos, troops = (
            [troop for troop in troop_set.roster if troop.solo == solo] for solo in (True, False)
        )
        listed = {troop.name for troop in ROSTERS[troop_set.year] if troop not in ADVANCED}
        with_new = [*base, *(troop for troop in own if troop.name not in listed)]
        groups = {HISTORICAL: with_new, "All troops": troops, "Solos": solos, OWN_HEADING: own}
        return {
            name: (rows, rows if name != "Solos" and 2 < len(rows) <= WIDEST else base)
            for name, rows in groups.items()
            if rows
        }

    @property
    def planned(self) -> int:
        return sum(PASSES)

    @property
    def method(self) -> str:
        return f"{self.planned:,} duels a pair, {self.conditions.describe(self.troop_set.year)}"

    def named(self, name: str) -> BookOfWarTroop:
        return self.troop_set.named([name])[0]

    def listed(self, name: str) -> BookOfWarTroop | None:
        """The book's type of that name."""
        return next(
            (troop for troop in ROSTERS[self.troop_set.year] if key_of(troop.name) == key_of(name)), None
        )

    def lay_out(self, group: str) -> None:
        super().lay_out(group)
        self._restart()

    def set_conditions(self, conditions: Conditions) -> None:
        self.conditions = conditions
        self._refocus()
        self.lay_out(self.group)

    def examine(self, first: str, second: str) -> None:
        pair = self.named(first), self.named(second)
        self.breakdown, self.price_search = Breakdown(pair, self.conditions, self.seed), None
        self._restart()

    def search_price(self, name: str) -> None:
        troops, before = self.named(name), self.price_search
        basis = PricingBasis(tuple(self.troop_set.base), self.conditions, PRICE_DUELS, self.seed)
        self.breakdown, self.price_search = None, PriceSearch(troops, basis)
        if before and (before.rivals, before.basis.conditions) == (self.price_search.rivals, self.conditions):
            same = replace(before.troops, cost=troops.cost) == troops
            self.price_search.curve = dict(before.curve) if same else {}
        self._restart()

    def clear_selection(self) -> None:
        self.breakdown = self.price_search = None
        self._restart()

    def reload(self) -> None:
        """Only the cells of the types that have changed are fought again."""
        self.troop_set, before, table = TroopSet.in_store(self.store), self.troops, self.table
        LiveTable.lay_out(self, self.group if self.group in self.groups() else HISTORICAL)
        for row, column in self.table.pairings:
            if all(before.get(name) == self.troops[name] for name in (row, column)):
                self.table.add(row, column, table.record(row, column))
        self._refocus()

    def work(self, seconds: float) -> bool:
        try:
            run_for(seconds, self._jobs)
        except BadInput as error:
            self.problem = str(error)
        return bool(self._jobs)

    def _refocus(self) -> None:
        known = {troop.name for troop in self.troop_set.roster}
        if self.price_search and self.price_search.troops.name in known:
            self.search_price(self.price_search.troops.name)
        elif self.breakdown and known.issuperset(names := [troop.name for troop in self.breakdown.pair]):
            self.examine(*names)
        else:
            self.clear_selection()

    def _restart(self) -> None:
        self._jobs = [] if self.full else [self._fill()]
        if self.breakdown:
            self._jobs.append(self.breakdown.steps())
        if self.price_search:
            self._jobs.append(self.price_search.trace())

    def _fill(self) -> Iterator[None]:
        named = {troop.name: troop for troop in self.troop_set.roster}
        check_affordable([named[name] for name in self.troops], self.conditions)
        edited = self.price_search and self.price_search.troops.name
        for number, duels in enumerate(PASSES):
            for row, column in sorted(self.table.pairings, key=lambda pairing: edited not in pairing):
                if self.table.record(row, column).games < sum(PASSES[: number + 1]):
                    batch = Batch(named[row], named[column], self.conditions, self.seed, number, duels)
                    self.table.add(row, column, fight_batch(batch))
                    yield
        self.conclude()
