"""The order of Chainmail's phases, in each of its two turn sequences."""

from board.engine.phases import Phase, Who
from board.games.chainmail.phases.artillery import ArtilleryPhase
from board.games.chainmail.phases.fire import MissilePhase
from board.games.chainmail.phases.initiative import InitiativePhase
from board.games.chainmail.phases.melee import MeleePhase
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.phases.orders import OrdersPhase, SimultaneousMovePhase, TurnOpeningPhase
from board.games.chainmail.scale import Scale
from board.games.chainmail.written.plot import Plotter
from board.games.chainmail.written.scales import WrittenScale


def alternate_turn(scale: Scale) -> list[Phase]:
    """One side moves, and then the other."""
    moves = (ChainmailMovePhase(who, scale) for who in Who)
    return [InitiativePhase(Who.FIRST, scale), *moves, *_combat(scale)]


def simultaneous_turn(written: WrittenScale) -> list[Phase]:
    """Each side writes its orders, and then both move at once."""
    plotter = Plotter(written)
    orders = (OrdersPhase(who, plotter) for who in Who)
    return [TurnOpeningPhase(plotter), *orders, SimultaneousMovePhase(plotter), *_combat(written.scale)]


def _combat(scale: Scale) -> list[Phase]:
    """Each side fires, and the melees are fought."""
    artillery = [ArtilleryPhase(who, scale) for who in Who] if scale.has_artillery else []
    return [*artillery, *(MissilePhase(who, scale) for who in Who), MeleePhase(Who.FIRST, scale)]
