"""The fair price of a type that has no cost yet. It follows from the type's numbers alone."""

from collections.abc import Generator, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from board.lab.duels.conditions import ASSUMED, Conditions
from board.lab.duels.live_table import run_for
from board.lab.duels.price import LEAST_PRICE, MOST_PRICE, PRICE_DUELS, PriceSearch, PricingBasis, usual_base
from board.limits import MOST_TYPES
from rules.book_of_war.troops import ROSTERS, BookOfWarTroop
from rules.profiles import Profile

FIRST_GUESS = 12


class NewPrice(NamedTuple):
    points: float
    method: str
    caveat: str = ""
    """Why it should not be trusted as far as usual."""


def numbers_only(troops: BookOfWarTroop) -> BookOfWarTroop:
    """Without all that makes no difference in a duel. Even the name would change the dice."""
    name = "New elves" if troops.elven else "New type"
    return replace(
        troops,
        name=name,
        cost=FIRST_GUESS,
        stat_block="",
        figure="",
        picture=b"",
        icon="",
        aliases="",
        singular="",
        badge="",
    )


def _can_hurt(attacker: BookOfWarTroop, target: BookOfWarTroop) -> bool:
    return bool(attacker.attacks) and not any(
        gift.wards_off(attacker, missile=False) for gift in target.gifts
    )


def _conditions_for(troops: BookOfWarTroop) -> Conditions:
    """The duels of 2011 are fitted to its Basic game, and have no lapping.

    A few big figures then face only two or three men each, and seem worth up to three times what they
    are on the table. So troops tougher than any of that game duel as the later edition's do.
    """
    usual = Conditions.usual(troops.year)
    if troops.solo or troops.health <= max(rival.health for rival in usual_base(troops.year)):
        return usual
    return Conditions.usual(max(ASSUMED))._replace(weather=usual.weather)


def price_steps(troops: BookOfWarTroop) -> Generator[None, None, NewPrice]:
    """In short steps, so that a window can take a few in each frame."""
    rivals, caveat = usual_base(troops.year), ""
    if not any(_can_hurt(rival, troops) for rival in rivals):
        rivals = tuple(rival for rival in ROSTERS[troops.year] if not rival.solo and _can_hurt(rival, troops))
        caveat = (
            "Ordinary troops can't hurt it, so it is priced against those that can. It may be worth more."
        )
    conditions = _conditions_for(troops)
    basis = PricingBasis(rivals, conditions, PRICE_DUELS, seed=0)
    search = PriceSearch(numbers_only(troops), basis)
    yield from search.search()
    points, rate = search.price, search.record.win_rate
    if search.beyond_price:
        points = MOST_PRICE if rate > 0.5 else LEAST_PRICE
        caveat = (
            f"No price makes it even: at {points} it wins {search.curve[points].win_rate:.0%} of its duels."
        )
    method = f"Its fair price is {points:g}, at which it wins {rate:.0%} of its duels"
    method += f" with {len(rivals)} of the book's types."
    if conditions.assumed != ASSUMED[troops.year]:
        method += " They lap round it, as on the table. In the lab they don't."
    return NewPrice(float(points), method, caveat)


@lru_cache(maxsize=MOST_TYPES)
def _price(troops: BookOfWarTroop) -> NewPrice:
    steps = price_steps(troops)
    while True:
        try:
            next(steps)
        except StopIteration as done:
            found: NewPrice = done.value
            return found


def new_price(troops: BookOfWarTroop) -> NewPrice:
    return _price(numbers_only(troops))


def with_fair_price(troops: BookOfWarTroop) -> BookOfWarTroop:
    """A type that has a cost keeps it."""
    return troops if troops.cost else replace(troops, cost=new_price(troops).points)


class LivePrice:
    """The fair price of a type that is being edited, found through repeated calls of `work`."""

    def __init__(self) -> None:
        self._sought: BookOfWarTroop | None = None
        self._known: dict[BookOfWarTroop, NewPrice] = {}
        self._jobs: list[Iterator[object]] = []

    @property
    def is_sought(self) -> bool:
        """False for a game that has no duels."""
        return self._sought is not None

    @property
    def found(self) -> NewPrice | None:
        return self._known.get(self._sought) if self._sought else None

    def seek(self, troop: Profile | None) -> None:
        sought = numbers_only(troop) if isinstance(troop, BookOfWarTroop) else None
        if sought != self._sought:
            self._sought = sought
            self._jobs = [self._find(sought)] if sought and sought not in self._known else []

    def _find(self, troops: BookOfWarTroop) -> Iterator[None]:
        self._known[troops] = yield from price_steps(troops)

    def work(self, seconds: float) -> bool:
        """Spends about so long, and says whether there is more to do."""
        run_for(seconds, self._jobs)
        return bool(self._jobs)
