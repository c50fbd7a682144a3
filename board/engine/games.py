"""The registry of games, by the name that `--rules` takes. A game's parts are imported when first needed."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import NamedTuple

from board.engine.referee import Referee
from board.engine.state import State


class GameParts(NamedTuple):
    """Where to import each part of a game from, as "module:name"."""

    referee: str
    """A `Referee` class, or a function that makes one."""
    estimator: str
    """An `Estimator` class, which tells the bots how fights are likely to go."""
    simulation: str = ""
    """A `Simulation` class. Without one, the general does not play its moves out."""
    files: str = ""
    """A `GameFiles` class, for a game that has kits, troop files or spells."""
    my_types: str = ""
    """The name of the file that keeps the player's own types. Two games may share one."""
    special_orders: str = ""
    """A `SpecialOrders`, which tells the better bots when the game's special orders are worth giving."""


_BOOK_OF_WAR = GameParts(
    referee="board.games.book_of_war.referee:BookOfWar",
    estimator="board.games.book_of_war.estimator:BookOfWarEstimator",
    simulation="board.games.book_of_war.simulation:BookOfWarSimulation",
    files="board.games.book_of_war.files:BookOfWarFiles",
    special_orders="board.games.book_of_war.special_orders.catalogue:SPECIAL_ORDERS",
    my_types="my-types-2011",
)
GAMES = {
    "book-of-war": _BOOK_OF_WAR,
    "book-of-war-2023": _BOOK_OF_WAR._replace(
        simulation="board.games.book_of_war.simulation:BookOfWar2023Simulation",
        referee="board.games.book_of_war.referee:BookOfWar2023",
        my_types="my-types-2023",
    ),
    "chainmail": GameParts(
        referee="board.games.chainmail.referee:mass_battles",
        estimator="board.games.chainmail.mass.estimator:MassEstimator",
        simulation="board.games.chainmail.mass.simulation:MassSimulation",
        files="board.games.chainmail.files:ChainmailFiles",
        special_orders="board.games.chainmail.special_orders.catalogue:MASS",
        my_types="my-types-chainmail",
    ),
    "chainmail-man": GameParts(
        referee="board.games.chainmail.referee:man_to_man",
        estimator="board.games.chainmail.man.estimator:ManEstimator",
        simulation="board.games.chainmail.man.simulation:ManSimulation",
        files="board.games.chainmail.man.files:ManFiles",
        special_orders="board.games.chainmail.special_orders.catalogue:MAN_TO_MAN",
        my_types="my-types-chainmail",
    ),
}
DEFAULT_RULES = "book-of-war"


class Referees(Mapping[str, Referee]):
    """The one referee of each game in `GAMES`."""

    def __init__(self) -> None:
        self._loaded: dict[str, Referee] = {}

    def __getitem__(self, name: str) -> Referee:
        if name not in self._loaded:
            self._loaded[name] = resolve_name(GAMES[name].referee)()
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(GAMES)

    def __len__(self) -> int:
        return len(GAMES)


REFEREES = Referees()


def referee_of(state: State) -> Referee:
    return REFEREES[state.setup.rules]
