"""Rocks and oil, which a garrison uses as part of its attack. They give hits, with no roll."""

from msgspec.structs import replace

from board.engine.assault.oil import PourOil
from board.engine.assault.parapet import DropRock
from board.engine.assault.pieces import SiegePiece
from board.engine.games import referee_of
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.book_of_war.queries import body_of
from rules import words
from rules.forecast import Forecast
from rules.pools import Line

ROCK_HITS = 1


def _take_hits(play: Play, unit: Unit, hits: int, template: str) -> None:
    after = body_of(play.state, unit).hurt(hits)
    headline = play.state.say(unit, template)
    referee_of(play.state).kill(play, replace(unit, hits=after.hits), unit.figures - after.figures, headline)


class RockPower(DropRock):
    def crush(self, play: Play, unit: Unit, ladder: SiegePiece) -> None:
        _take_hits(play, play[ladder.climbers[0]], ROCK_HITS, "{name} {are} struck by the rock")

    def ladder_forecast(self, state: State, ladder: SiegePiece) -> Forecast:
        hit = Line(state.units[ladder.climbers[0]].name, words.count(ROCK_HITS, "hit"), total=True)
        return Forecast("Drop a rock down the ladder", (hit,), ())


class OilPower(PourOil):
    def scald(self, play: Play, unit: Unit, figures: int) -> None:
        _take_hits(play, unit, figures, "{name} {are} caught in the oil")

    def harm_words(self, figures: int) -> str:
        return words.count(figures, "hit")
