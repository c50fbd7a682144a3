"""The games that can be played, by the name that `--rules` takes."""

from board.engine.referee import Referee
from board.engine.state import State
from board.games.book_of_war.referee import BookOfWar, BookOfWar2023
from board.games.chainmail.fantasy.referee import ManFantasy, MassFantasy

REFEREES: dict[str, Referee] = {
    referee.name: referee for referee in (BookOfWar(), BookOfWar2023(), MassFantasy(), ManFantasy())
}
DEFAULT_RULES = BookOfWar.name


def referee_of(state: State) -> Referee:
    return REFEREES[state.setup.rules]
