"""The games that can be played, by the name that `--rules` takes. Each is imported when first asked for."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name

from board.engine.referee import Referee
from board.engine.state import State

GAMES = {
    "book-of-war": "board.games.book_of_war.referee:BookOfWar",
    "book-of-war-2023": "board.games.book_of_war.referee:BookOfWar2023",
    "chainmail": "board.games.chainmail.referee:mass_battles",
    "chainmail-man": "board.games.chainmail.referee:man_to_man",
}
DEFAULT_RULES = "book-of-war"


class Referees(Mapping[str, Referee]):
    """The one referee of each game in `GAMES`."""

    def __init__(self) -> None:
        self._loaded: dict[str, Referee] = {}

    def __getitem__(self, name: str) -> Referee:
        if name not in self._loaded:
            self._loaded[name] = resolve_name(GAMES[name])()
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(GAMES)

    def __len__(self) -> int:
        return len(GAMES)


REFEREES = Referees()


def referee_of(state: State) -> Referee:
    return REFEREES[state.setup.rules]
