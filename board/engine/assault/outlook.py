"""The odds of what a move to a wall will lead to in the next turn."""

from collections.abc import Callable

from msgspec.structs import replace

from board.engine.assault.crews import carried_by, in_ranks, ridden_by
from board.engine.assault.rams import ram_forecast
from board.engine.assault.storming import ascent_open_to, begin_ascent
from board.engine.assault.wall_faces import holders_at, inches_from
from board.engine.assault.wall_fights import holders_against
from board.engine.events import PutPiece
from board.engine.play import Play
from board.engine.state import State, Unit
from rules.forecast import Forecast
from rules.pools import Line
from rules.siege.equipment import PieceKind

NEXT_TURN = "Next turn"
UNOPPOSED = Forecast(f"{NEXT_TURN}: climb", (Line("Nobody holds the wall here, as yet."),), ())


def assault_outlook(
    state: State, unit: Unit, next_attack: Callable[[State, Unit], Forecast | None]
) -> Forecast | None:
    """For a unit that has just brought a piece to a wall. `next_attack` gives the odds of its fights."""
    if not (state.equipment and state.survey.castle) or ridden_by(state, unit) or state.foes(unit):
        return None
    if ram := next((ram for ram in carried_by(state, unit, PieceKind.RAM) if ram.against), None):
        return ram_forecast(state, ram)
    play = Play(state)
    if in_ranks(state):
        ascent = ascent_open_to(state, unit)
        if not (ascent and ascent.pieces) or ascent.pieces[0].since < state.clock.turn:
            return None
        held = holders_against(state, unit, ascent)
        begin_ascent(play, unit, ascent)
    else:
        raised = (piece for piece in state.equipment.values() if piece.is_raised and not piece.climbers)
        ladder = next((piece for piece in raised if inches_from(unit, (piece.pose.point,)) < 0.1), None)
        if ladder is None or ladder.since < state.clock.turn or state.level_of(unit):
            return None
        held = holders_at(state, ladder)
        play.change(PutPiece(replace(ladder, climbers=(unit.id,))))
    fight = next_attack(play.state, play[unit.id]) if held else None
    return fight._replace(title=f"{NEXT_TURN}: {fight.title}") if fight else None if held else UNOPPOSED
