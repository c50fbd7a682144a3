"""The order of Chainmail's phases."""

from board.engine.phases import Phase, Schedule, Who
from board.games.chainmail.phases.artillery import ArtilleryPhase
from board.games.chainmail.phases.fire import MissilePhase
from board.games.chainmail.phases.initiative import InitiativePhase
from board.games.chainmail.phases.melee import MeleePhase
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.scale import Scale


def schedule(scale: Scale) -> Schedule:
    """Each side sets up. Then in every turn each side moves, each fires, and the melees are fought."""
    turn: list[Phase] = [InitiativePhase(Who.FIRST, scale)]
    turn += [ChainmailMovePhase(who, scale) for who in Who]
    if scale.has_artillery:
        turn += [ArtilleryPhase(who, scale) for who in Who]
    turn += [MissilePhase(who, scale) for who in Who]
    turn.append(MeleePhase(Who.FIRST, scale))
    return Schedule([scale.set_up_phase(who) for who in Who], turn)
