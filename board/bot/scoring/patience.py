"""How a bot's patience wears, so that it waits when waiting pays, and still finishes the battle."""

import math

from msgspec.structs import replace

from board.bot.scoring.doctrine import Doctrine
from board.engine.state import State
from board.table.geometry import Pose
from board.table.sides import Side

STILL = 0.7
"""An army stands still if this share of its free troops has not moved."""
LULLED = 0.35
"""What is left of the fear of a move after each turn for which the enemy stands still."""
STIR = 1.5
"""The inches that its units must go in a turn, on average, for an army to be doing something."""
RASH, HEADLONG = 4, 7
"""The impatience at which it fears nothing, and at which it goes straight for the nearest enemy."""
LATE = 3
"""The most impatience that comes of a late turn."""
PULL = 0.3
"""What each degree of impatience adds to the weight of progress."""
DECIDED = 2.5
"""A battle is not drawn out once one side has so many times the other's share left."""
USUAL_TURNS = 20


def _strength(view: State, side: Side) -> float:
    """Those in flight count, since they may rally."""
    return sum(view.troop(unit).price(unit.figures) for unit in view.army(side))


class Patience:
    def __init__(self) -> None:
        self._figures, self._lull = -1, 0
        self._strongest = dict.fromkeys(Side, 0.0)
        """The most that each side has been seen to have."""
        self._turn, self._poses = 0, dict[str, Pose]()
        """Where the units that were free to move stood at its last move."""
        self.enemy_still = 0
        """The turns running for which the enemy has stood still."""
        self.impatience = 0

    def watch(self, view: State, side: Side, patience: float) -> None:
        """Takes stock once a turn, at the start of its first phase of moving."""
        if not view.clock.turn or view.clock.turn == self._turn:
            return
        self._turn = view.clock.turn
        free = [unit for unit in view.units.values() if not (unit.routed or view.foes(unit))]
        gone = [
            (unit, math.dist(unit.block.pose.point, self._poses[unit.id].point))
            for unit in free
            if unit.id in self._poses
        ]
        self._poses = {unit.id: unit.block.pose for unit in free}
        if theirs := [inches for unit, inches in gone if unit.side is not side]:
            stands = sum(inches < 0.1 for inches in theirs) >= STILL * len(theirs)
            self.enemy_still = self.enemy_still + 1 if stands else 0
        figures = sum(unit.figures for unit in view.units.values())
        if figures != self._figures:
            self._figures, self._lull = figures, 0
        elif sum(inches for _, inches in gone) < STIR * len(gone) / 2:
            self._lull += 1
        self._strongest = {
            each_side: max(most, _strength(view, each_side)) for each_side, most in self._strongest.items()
        }
        late = (self._turn - round(min(USUAL_TURNS, view.setup.turn_limit) * patience)) // 2
        least, most = sorted(_strength(view, each) / (self._strongest[each] or 1) for each in Side)
        self.impatience = self._lull + max(0, min(late, LATE), LATE if most > DECIDED * least > 0 else 0)

    def adjusted(self, doctrine: Doctrine) -> Doctrine:
        """The doctrine, made bolder by its present impatience, and by an enemy who never charges."""
        wariness = max(0.0, 1 - self.impatience / RASH)
        return replace(
            doctrine,
            zeal=doctrine.zeal + 0.2 * self.impatience,
            wary=doctrine.wary * wariness,
            stirring=LULLED**self.enemy_still,
            flinching=doctrine.flinching * (1 + wariness) / 2,
            pinned=doctrine.pinned * wariness,
            cohesion=doctrine.cohesion * wariness,
            line=doctrine.line * wariness,
            pull=doctrine.pull * (1 + PULL * self.impatience),
        )
