"""What a castle adds to a turn, in either game."""

from board.engine.assault.climbing import Climb, StepOff
from board.engine.assault.ditches import FillDitch
from board.engine.assault.handling import LetGo, Smash, TakeUp
from board.engine.assault.oil import burn_out
from board.engine.assault.storming import StormWall
from board.engine.assault.wrecking import burn_equipment
from board.engine.play import Play
from board.engine.powers import Power
from board.engine.siege.abatis import WorkOnAbatis, finish_work
from board.engine.siege.damage import burn
from board.engine.siege.gates import WorkGate
from board.engine.siege.walls import ChangeLevel, KeepDown

EQUIPMENT_POWERS: tuple[Power, ...] = TakeUp(), LetGo(), Smash(), FillDitch()
"""These need no castle."""
MOVE_POWERS: tuple[Power, ...] = (
    StormWall(),
    StepOff(),
    Climb(),
    ChangeLevel(),
    WorkGate(),
    WorkOnAbatis(),
    KeepDown(),
)


def end_siege_turn(play: Play) -> None:
    burn_equipment(play)
    if play.state.survey.castle:
        finish_work(play)
        burn(play)
        burn_out(play)
