"""Fair prices: the whole number of points at which a type's mean win rate is nearest a half."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from board.lab.duels.conditions import ASSUMED, Conditions
from board.lab.duels.pairing import duel
from board.lab.duels.table import WinTable
from board.lab.win_record import WinRecord
from board.lab.workers import Workers
from board.table.errors import BadInput
from rules.book_of_war.troops import ROSTERS, BookOfWarTroop

LEAST_PRICE, MOST_PRICE = 1, 2000
PRICE_DUELS = 4_000
"""Against each rival at each price."""
CURVE = (0.5, 0.75, 1.4, 2.0)
"""The multiples of the fair price at which its curve is sampled."""
ROUGH_SHARE = 0.2
"""The share of the duels that such a price is given."""
EVEN = 0.0015
"""A win rate nearer a half than this, and well within its margin, ends the search."""
ROUNDS, DAMPING = 10, 0.5
"""The tables that are played as a base set's prices settle, and the share of each correction made."""


class PricingBasis(NamedTuple):
    """What prices are judged against."""

    base: tuple[BookOfWarTroop, ...]
    conditions: Conditions
    duels: int
    """Against each of the base set, at each price."""
    seed: int


def usual_base(year: int) -> tuple[BookOfWarTroop, ...]:
    return ROSTERS[year][: ASSUMED[year].base_types]


class PriceSearch:
    """The search for one type's price. Its steps are short, so that a window can take a few in each frame."""

    def __init__(self, troops: BookOfWarTroop, basis: PricingBasis) -> None:
        self.troops, self.basis = troops, basis
        self.rivals = [troop for troop in basis.base if troop.name != troops.name]
        if not self.rivals:
            raise BadInput(f"{troops.name} can't be priced against itself alone.")
        self.curve: dict[float, WinRecord] = {}
        """Its record against the whole base set, at each price tried."""
        self.found = False

    @property
    def price(self) -> float:
        """The best so far. Among equals, the nearest to what it costs now."""
        return min(
            (price for price in self.curve if price == int(price) and price <= MOST_PRICE),
            key=lambda price: (abs(self.curve[price].win_rate - 0.5), abs(price - self.troops.cost)),
            default=self.troops.cost,
        )

    @property
    def record(self) -> WinRecord:
        return self.curve[self.price]

    @property
    def beyond_price(self) -> bool:
        """No price makes it even: it wins at the highest, or loses at the lowest."""
        rates = [
            record.win_rate for price, record in self.curve.items() if LEAST_PRICE <= price <= MOST_PRICE
        ]
        return min(rates) > 0.5 + EVEN or max(rates) < 0.5 - EVEN

    def search(self) -> Iterator[None]:
        """Closes in until a winning price and a losing one are a point apart, or one is as good as even."""
        cheap, dear = LEAST_PRICE - 1, MOST_PRICE + 1
        guess, stride = float(self.troops.cost), 1
        while dear - cheap > 1:
            price = min(max(round(guess), cheap + 1), dear - 1)
            yield from self._try(price)
            record = self.curve[price]
            if abs(record.win_rate - 0.5) < min(record.margin / 2, EVEN):
                break
            rate = record.win_rate
            cheap, dear = (price, dear) if rate > 0.5 else (cheap, price)
            if cheap in self.curve and dear in self.curve:
                above, below = (abs(self.curve[tried].win_rate - 0.5) for tried in (cheap, dear))
                guess = cheap + (dear - cheap) * min(max(above / (above + below), 0.25), 0.75)
            else:
                guess = price * _worth(rate)
                guess = max(guess, price + stride) if rate > 0.5 else min(guess, price - stride)
                stride *= 3
        self.found = True

    def trace(self) -> Iterator[None]:
        """The search, and then the rest of the curve."""
        yield from self.search()
        fair = self.price
        yield from self._try(self.troops.cost)
        for multiple in CURVE:
            price = _payable(round(fair * multiple))
            if not any(math.isclose(price, tried, rel_tol=0.06) for tried in self.curve):
                yield from self._try(price, ROUGH_SHARE)

    def record_at(self, price: float) -> WinRecord:
        for _ in self._try(price):
            pass
        return self.curve[price]

    def _try(self, price: float, share: float = 1.0) -> Iterator[None]:
        if price in self.curve:
            return
        priced, basis, total = replace(self.troops, cost=price), self.basis, WinRecord()
        for rival in self.rivals:
            duels = math.ceil(basis.duels * share)
            total = total.merged(duel(priced, rival, duels, basis.seed, basis.conditions))
            yield
        self.curve[price] = total


def find_price(basis: PricingBasis, troops: BookOfWarTroop, traced: bool = False) -> PriceSearch:
    price_search = PriceSearch(troops, basis)
    for _ in price_search.trace() if traced else price_search.search():
        pass
    return price_search


def settled(basis: PricingBasis, free: Sequence[str]) -> PricingBasis:
    """With those of the base set that are `free` repriced against each other.

    They all move together and by fractions, since whole points moved singly stick short of a balance.
    Scaling every price changes little, so if all are free the first keeps its price, to fix the scale.
    """
    base = list(basis.base)
    loose = [troop.name in free for troop in base]
    rounds = ROUNDS if any(loose) else 0
    for _ in range(rounds):
        table = WinTable((troop.name for troop in base), (troop.name for troop in base))
        for first, second in combinations(base, 2):
            table.add(first.name, second.name, duel(first, second, basis.duels, basis.seed, basis.conditions))
        factors = [_worth(table.mean(troop.name)) ** DAMPING for troop in base]
        scale = factors[0] if all(loose) else 1.0
        base = [
            replace(troop, cost=_payable(troop.cost * factor / scale)) if moves else troop
            for troop, factor, moves in zip(base, factors, loose, strict=True)
        ]
    return basis._replace(
        base=tuple(replace(troop, cost=round(troop.cost)) if troop.name in free else troop for troop in base)
    )


def _worth(rate: float) -> float:
    """Roughly what multiplies a price to make it fair: the odds of winning go as its inverse square."""
    rate = min(max(rate, 0.01), 0.99)
    return math.sqrt(rate / (1 - rate))


def _payable(price: float) -> float:
    return min(max(price, LEAST_PRICE), MOST_PRICE)


class Repriced(NamedTuple):
    """A type's fair price, and its record at that price."""

    listed: BookOfWarTroop
    price: float
    record: WinRecord
    beyond_price: bool = False


def rebalance(roster: Sequence[BookOfWarTroop], basis: PricingBasis, workers: Workers) -> Iterator[Repriced]:
    """The roster's share of the base set is settled first, and the rest are priced against the result."""
    return workers.map(partial(_repriced, settled(basis, [troop.name for troop in roster])), roster)


def _repriced(basis: PricingBasis, troops: BookOfWarTroop) -> Repriced:
    if fixed := next((troop for troop in basis.base if troop.name == troops.name), None):
        return Repriced(troops, fixed.cost, PriceSearch(troops, basis).record_at(fixed.cost))
    found = find_price(basis, troops)
    return Repriced(troops, found.price, found.record, found.beyond_price)
