"""The opening of a turn: the weather, rallies and obedience, and who moves first."""

from msgspec.structs import replace

from board.engine.events import SetClock
from board.engine.play import Play
from board.engine.setting_up import roll_off
from board.engine.state import Question
from board.games.chainmail.phases.base import ChainmailPhase
from board.games.chainmail.scale import Scale
from board.games.chainmail.siege.mines import keep_digging
from board.games.chainmail.weather import change_weather

INITIATIVE = "initiative"


def open_turn(play: Play, scale: Scale) -> None:
    """What comes before anyone moves or writes an order."""
    change_weather(play)
    scale.open_turn(play)
    keep_digging(play)


class InitiativePhase(ChainmailPhase):
    name = "Initiative"

    def begin(self, play: Play) -> None:
        open_turn(play, self.scale)
        _roll_for_initiative(play)


def _roll_for_initiative(play: Play) -> None:
    """The side that rolls higher chooses whether to move first."""
    state = play.state
    if state.result or (state.clock.turn == 1 and state.setup.first):
        return
    winner = roll_off(play, INITIATIVE)
    play.tell(winner, "Red and Blue roll for initiative", outcome=f"{winner.label} chooses")
    text = f"{winner.label} has the initiative. Move first, or see the enemy's move and answer it?"
    second = play.ask(Question(winner, INITIATIVE, text, ("Move first", "Move second")))
    clock = replace(play.state.clock, first=winner.other if second else winner)
    play.tell(winner, f"{winner.label} will move {'second' if second else 'first'}", SetClock(clock))
