"""What a castle adds to a turn, in either game."""

from board.engine.play import Play
from board.engine.powers import Power
from board.engine.siege.abatis import WorkOnAbatis, finish_work
from board.engine.siege.damage import burn
from board.engine.siege.gates import WorkGate
from board.engine.siege.walls import ChangeLevel, KeepDown

MOVE_POWERS: tuple[Power, ...] = ChangeLevel(), WorkGate(), WorkOnAbatis(), KeepDown()


def end_siege_turn(play: Play) -> None:
    if play.state.survey.castle:
        finish_work(play)
        burn(play)
