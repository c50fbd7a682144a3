"""What the general would do in a player's place."""

from typing import NamedTuple

from board.bot import BOTS
from board.bot.player import Decision
from board.engine.door import rehearse
from board.engine.games import referee_of
from board.engine.movement.drag import Ghost
from board.engine.orders import EndPhase
from board.engine.state import State
from board.engine.written_orders import WritingPhase


class Hint(NamedTuple):
    decisions: tuple[Decision, ...]
    """His orders for the rest of the phase, as far as the first that dice would come into."""
    ghosts: tuple[Ghost, ...]
    """Where they would leave the units that they move."""


def hint_for(view: State) -> Hint:
    phase = referee_of(view).phase(view)
    if isinstance(phase, WritingPhase) and not view.asking:
        view = phase.as_moved(view)
    general, decisions, after = BOTS["general"](), list[Decision](), view
    while True:
        decision = general.decide(after)
        if isinstance(decision.order, EndPhase):
            decisions = decisions or [decision]
            break
        decisions.append(decision)
        foreseen = None if view.asking else rehearse(after, decision.order)
        if foreseen is None or foreseen.result:
            break
        after = foreseen
    ghosts = (
        Ghost(name, now.block, (unit.block.pose, now.block.pose))
        for name, unit in view.units.items()
        if (now := after.units.get(name)) and now.block != unit.block
    )
    return Hint(tuple(decisions), tuple(ghosts))
