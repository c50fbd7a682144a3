"""The games that can be played, by the name that `--rules` takes."""

from board.engine.book_of_war.referee import BookOfWar, BookOfWar2023
from board.engine.fantasy.referee import ManFantasy, MassFantasy
from board.engine.referee import Referee
from board.engine.state import State

REFEREES: dict[str, Referee] = {
    referee.name: referee for referee in (BookOfWar(), BookOfWar2023(), MassFantasy(), ManFantasy())
}
DEFAULT_RULES = BookOfWar.name


def referee_of(state: State) -> Referee:
    return REFEREES[state.setup.rules]
