"""How a bot's patience wears, so that it waits when waiting pays, and still finishes the battle."""

import math

from msgspec.structs import replace

from board.bot.scoring.doctrine import Doctrine
from board.engine.state import State, Unit
from board.table.geometry import Pose
from board.table.sides import Side

STILL = 0.7
"""An army stands still if this share of its free troops has not moved."""
COMING = 0.4
"""An army is coming on if this share of its free troops has come an inch nearer."""
SET = 2
"""The turns for which an army must stand before it is taken to mean it."""
LULLED = 0.5
"""What is left of the fear of a move after each further turn for which the enemy stands still."""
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
        self._figures, self._lull, self._fought = -1, 0, False
        self._strongest = dict.fromkeys(Side, 0.0)
        """The most that each side has been seen to have."""
        self._turn, self._poses = 0, dict[str, Pose]()
        """Where the units that were free to move stood at its last move."""
        self._still = 0
        """The turns running for which the enemy has stood still, less one if he has ever been on the move."""
        self._waited = 0
        """The turns, in all, for which he has not come on."""
        self.waits = True
        """Whether he is worth waiting for: he came on in his last move, or may yet be outwaited."""
        self.impatience = 0

    @property
    def enemy_still(self) -> int:
        """The turns for which he has shown that he means to stand."""
        return 0 if self.waits else max(0, self._still + 1 - SET)

    def watch(self, view: State, side: Side, doctrine: Doctrine) -> None:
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
        if marchers := [unit for unit, _ in gone if unit.side is not side]:
            coming = sum(self._has_come_nearer(view, unit) for unit in marchers)
            comes = coming >= COMING * len(marchers)
            self._waited += not comes
            self.waits = comes or (self._waited <= doctrine.waiting and not self._fought)
        self._poses = {unit.id: unit.block.pose for unit in free}
        figures = sum(unit.figures for unit in view.units.values())
        busy = figures != self._figures
        theirs = [
            inches < 0.1
            for unit, inches in gone
            if unit.side is not side and (inches or not (busy and view.troop(unit).range))
        ]
        if theirs:  # shooters who stand to shoot show nothing of what their army means to do
            self._still = self._still + 1 if sum(theirs) >= STILL * len(theirs) else -1
        if busy:
            self._fought, self._figures, self._lull = figures < self._figures, figures, 0
        elif not self.waits and sum(inches for _, inches in gone) < STIR * len(gone) / 2:
            self._lull += 1
        self._strongest = {
            each_side: max(most, _strength(view, each_side)) for each_side, most in self._strongest.items()
        }
        late = (self._turn - round(min(USUAL_TURNS, view.setup.turn_limit) * doctrine.patience)) // 2
        least, most = sorted(_strength(view, each) / (self._strongest[each] or 1) for each in Side)
        self.impatience = self._lull + max(0, min(late, LATE), LATE if most > DECIDED * least > 0 else 0)

    def _has_come_nearer(self, view: State, enemy: Unit) -> bool:
        own = [unit.block.centre for unit in view.army(enemy.side.other)]
        before, after = (
            min((math.dist(pose.point, centre) for centre in own), default=0.0)
            for pose in (self._poses[enemy.id], enemy.block.pose)
        )
        return after < before - 1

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
