"""The few ways in which an army can go about a battle, and the captain's choice among them."""

from typing import NamedTuple

from msgspec.structs import replace

from board.bot.model.estimator import Effort
from board.bot.model.position import PlacedUnit, RoughPosition
from board.bot.scoring.doctrine import Doctrine
from board.bot.scoring.patience import Patience
from board.bot.scoring.stances import Stance

GALLING = 0.04
"""An army rushes no enemy whose shooting would destroy less than this share of it in a turn."""
WAITS = 2
"""It holds until its impatience is so great."""
LARGE = 9
"""An army with so many blocks that fight hand to hand can spare one for a reserve."""
TARGETS = 4
"""A shooter's firepower is its mean against so many enemies, the nearest."""


class ArmyScript(NamedTuple):
    name: str
    pull: float
    """The weight of a unit's progress along its route, against what it wins and loses in this turn."""
    turn: float = 0.08
    """The share of its worth at which a unit prices a turn of marching, in choosing a route."""
    together: bool = True
    """Whether those who would arrive early slow down."""
    flanks: bool = False
    """Whether the enemy is expected to stay as he stands, so that his flanks are worth a march."""
    reserve: bool = False
    """Whether the fastest unit of those that fight hand to hand is kept back until the lines have met."""
    wary: float = 1.0
    flinching: float = 1.0
    """These two multiply the doctrine's weights."""

    def adjusted(self, doctrine: Doctrine) -> Doctrine:
        return replace(
            doctrine,
            pull=doctrine.pull * self.pull,
            wary=doctrine.wary * self.wary,
            flinching=doctrine.flinching * self.flinching,
            line=doctrine.line if self.together and not self.flanks else 0.0,
        )


HOLD = ArmyScript("hold", pull=0.0)
ADVANCE = ArmyScript("advance", pull=0.4)
RESERVE = ADVANCE._replace(name="keep a reserve", reserve=True)
FLANK = ArmyScript("turn a flank", pull=1.0, turn=0.1, flanks=True, flinching=0.5)
RUSH = ArmyScript("rush", pull=1.2, turn=0.2, together=False, wary=0.6, flinching=0.3)
OF_STANCE = {Stance.HOLD: HOLD, Stance.ADVANCE: ADVANCE, Stance.RUSH: RUSH}


def _firepower(position: RoughPosition, army: list[PlacedUnit], enemies: list[PlacedUnit]) -> float:
    """The points that an army's shooters would destroy in a turn, once they were all in range."""
    total = 0.0
    for shooter in army:
        if shooter.facts.range and shooter.id not in position.foes:
            targets = sorted(enemies, key=shooter.apart)[:TARGETS]
            total += sum(
                position.estimator.volley(shooter.force, target.force, 3, Effort.NONE) * target.worth
                for target in targets
            ) / max(1, len(targets))
    return total


def choose_script(position: RoughPosition, doctrine: Doctrine, patience: Patience) -> ArmyScript:
    """Rushes an enemy who shoots better, lets any other come on, and goes round one who stands still."""
    if patience.enemy_still:
        return FLANK
    ours = _firepower(position, position.own, position.enemies)
    theirs = _firepower(position, position.enemies, position.own)
    if theirs > max(doctrine.outshot * ours, GALLING * sum(piece.worth for piece in position.own)):
        return RUSH
    waits = patience.waits and patience.impatience < WAITS and not position.foes
    if waits and position.enemies and not position.view.setup.objectives:
        return HOLD
    fighters = sum(piece.force.kind.fights and not piece.facts.range for piece in position.own)
    return RESERVE if fighters >= LARGE and position.referee.formation.has_ranks else ADVANCE
