"""The troop types that a designer has before them: an edition's roster, and any of their own."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from board.engine.games import REFEREES
from board.engine.referee import Referee
from board.files.my_types import MyTypes, with_my_types
from board.files.names import find_troop, key_of
from board.games.book_of_war.troop_file import read_troops
from board.lab.duels.new_price import with_fair_price
from board.lab.duels.price import usual_base
from rules.book_of_war.troops import ADVANCED, ROSTERS, BookOfWarTroop


def year_of(referee: Referee) -> int | None:
    """The edition of Book of War that it plays, if it does."""
    first = next(iter(referee.roster), None)
    return first.year if isinstance(first, BookOfWarTroop) else None


def referee_for(year: int) -> Referee:
    return next(referee for referee in REFEREES.values() if year_of(referee) == year)


class TroopSet(NamedTuple):
    """An edition's troop types, with the player's own added."""

    year: int
    own: tuple[BookOfWarTroop, ...] = ()
    """They take the place of listed types of the same names."""
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, year: int, file: Path | None) -> "TroopSet":
        if not file:
            return cls(year)
        troops, warnings = read_troops(file, year)
        return cls(year, tuple(map(with_fair_price, troops)), warnings)

    @classmethod
    def in_store(cls, store: MyTypes) -> "TroopSet":
        year = year_of(store.referee)
        assert year
        return cls(year, tuple(troop for troop in store.troops if isinstance(troop, BookOfWarTroop)))

    @property
    def roster(self) -> list[BookOfWarTroop]:
        return list({key_of(troop.name): troop for troop in (*ROSTERS[self.year], *self.own)}.values())

    def listed(self, solos: bool = False) -> list[BookOfWarTroop]:
        """The roster without its solos and the 2011 Advanced game, unless `solos` asks for them."""
        return [troop for troop in self.roster if solos or not (troop.solo or troop in ADVANCED)]

    def usual(self, solos: bool = False) -> list[BookOfWarTroop]:
        """What is tabled when no type is named."""
        return list(self.own) or self.listed(solos)

    @property
    def base(self) -> list[BookOfWarTroop]:
        return self.named([troop.name for troop in usual_base(self.year)])

    def named(self, names: Sequence[str]) -> list[BookOfWarTroop]:
        """As in an army list, a name may also be that of a type in the player's store."""
        exact = {troop.name: troop for troop in self.roster}
        if not exact.keys() >= set(names):
            mine = with_my_types(referee_for(self.year), self.own)
            exact |= {troop.name: troop for troop in mine if isinstance(troop, BookOfWarTroop)}
        roster = list(exact.values())
        found = (exact.get(name) or exact[find_troop(name, roster).name] for name in names)
        return list(dict.fromkeys(found))
