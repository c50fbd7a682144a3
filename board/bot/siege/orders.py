"""Where a battle has a castle, the plan of the attacker or of the garrison comes before a bot's own moves."""

from collections.abc import Iterator

from board.bot.player import Decision
from board.bot.siege.attack import Attacker
from board.bot.siege.defence import Defender
from board.engine.movement.planning import MovePlanner
from board.engine.state import State, Unit


def siege_moves(view: State, unit: Unit, planner: MovePlanner, own: Iterator[Decision]) -> Iterator[Decision]:
    """A unit's moves, the best first. `own` are those that the bot would make in the open field."""
    castle = view.survey.castle
    if not (castle and castle.bailey and view.clock.turn) or unit.routed:
        return own
    commander = Defender if unit.side is view.setup.siege.holder else Attacker
    return commander(view, unit, planner).orders(own)
